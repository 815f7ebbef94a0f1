# Logins and names that only their place gives away: in paths, in links and in what programs log.
# The validator `login` lets service accounts, keys and ordinary words through. Every example is invented.
version: 1
flags: ax
define:
  login: '[A-Za-z][\w.-]{1,40}+(?<![.-]) | [A-Za-z][\w.-]{0,40}\w(?=\.(?:\s|$))'
  suffix: '(?i:s?html?|php|jsp|aspx?|do|action|json|xml|txt|log|csv|pdf|docx?|jpe?g|png|gif|svg|css|[jt]sx?|vue|py|rb|go|java|sh|md|rst)\b'
  document: '(?:pdf|docx?|xlsx?|pptx?|jpe?g|png|PDF|JPG)\b'
  people: |
    u|users?|people|person|profiles?|members?|authors?|customers?|patients?|employees?|students?|staff|contacts?|avatars?|resumes?
  source_folder: 'src|lib|views|templates|components|controllers|models|routes|modules|docs|latest|stable'
  network: |
    (?:linkedin|facebook|twitter|instagram|tiktok|weibo|zhihu|snapchat|venmo|[/.]x)\.com | [/ ](?:t|paypal)\.me
  platform: 'twitter|instagram|tiktok|snapchat|discord|venmo'
  no_surname: '(?i:will|may|and|the|was|has|for|not|who|she|office|called|notified|paged|informed|updated|appt|failover|dr|prof|med|rer|ing|phil)\b'
  in_sentence: '\b(?!the\b|and\b|for\b)(?:[a-z]{3}|is\b|by\b)|[A-Z]{3}[ ][A-Z]{2}'
  documentation_tag: |
    (?i:authors?|params?|returns?|r?type|raises?|file(?:name)?|(?:create|last_?edit)?_?(?:time|date)|last_?editors|desc(?:ription)?|version|contact
       |e-?mail|licen[cs]e|copyright|since|see|notes?|todo|summary|brief|software|project|ide|deprecated|example|usage|name|everyone|all|here)\b
  greeting: 'cc|fyi|ping|hi|hey|thanks|thank[ ]you|ask|assigned[ ]to|reported[ ]by'
  did: |
    (?:has[ ]|was[ ]|is[ ])?(?:logged|signed|authenticated|registered|created|deleted|updated|changed|failed|locked|connected
    |disconnected|requested|uploaded|downloaded|viewed|placed|added|removed|not[ ](?:found|allowed)|does[ ]not|already|from)\b
  person: 'user|usr|customer|author|sender|recipient|owner|member|patient|employee|buyer|actor|assignee|contact'
  segment: '(?:[\wÀ-ɏ\u3400-\u9fff-]{1,40}+(?:\.(?!{{suffix}})|[+]|(?<=[a-z])[ ](?=[A-Z][a-z]+[/\\]))){0,3} [\wÀ-ɏ\u3400-\u9fff-]{1,40}+'

rules:
  - id: account.home
    type: ACCOUNT
    description: The owner of a home folder
    trigger: '[/\\](?:home[0-9]?|Users|Documents[ ]and[ ]Settings)[/\\]'
    pattern: |
      (?: (?<![\w.-]|(?:GET|POST|PUT|HEAD)[ ]|(?i:href|src|action|ur[il])["']?[:=][ ]?["']?) (?:/(?:mnt|data|export|usr|var|nfs))? /home[0-9]?/
        | (?<![\w.-]{2}|(?:GET|POST|PUT|HEAD)[ ]) [/\\](?:Users|Documents[ ]and[ ]Settings)[/\\]{1,4} )
      (?P<value>{{segment}}) (?![.@]\w)
    verbatim: true
    validator: login
    score: 0.6
    examples:
      match:
        - {text: 'File "/home/aruiz/shop/app.py", line 12', found: aruiz}
        - {text: 'C:\Users\Ana Ruiz\Desktop and c:\Users\tom.baker\notes', found: [Ana Ruiz, tom.baker]}
        - {text: '{"path": "C:\\Users\\林瑶\\a.txt", "cwd": "/mnt/c/Users/truiz"}', found: [林瑶, truiz]}
        - {text: HOME=/Users/mark, found: mark}
      no_match:
        - /home/ubuntu/app /home/runner/work /home/$USER/bin /home/<name>/ /Users/Shared /home/svc_etl/
        - 'C:\Users\Public\a C:\Users\%USERNAME%\a'
        - GET /home/index.html https://fernway.org/home/wiki/ src/home/navbar/

  - id: account.domain
    type: ACCOUNT
    description: A Windows login behind its domain
    trigger: '[ ''":=][A-Z][A-Z0-9-]+\\{1,2}[A-Za-z]'
    pattern: '(?i:user|account|name|\bby|\bfor|\bas)\W{1,3}[A-Z][A-Z0-9-]{1,14}\\{1,2}(?P<value>{{login}}) (?![\\$])'
    verbatim: true
    validator: login
    score: 0.55
    examples:
      match: [{text: 'Login failed for user ''CORP\truiz''', found: truiz}]
      no_match: ['runs as CORP\svc_backup', 'looked for HKLM\Software\Fernway']

  - id: account.link
    type: ACCOUNT
    description: The person whose page a link or a request is for
    trigger: |
      /{{people}}/[A-Za-z%@] | /[~@][A-Za-z] | {{network}}/
    pattern: |
      (?: (?<!/home|\b{{source_folder}})/{{people}}/@? | /~ | (?<=://[\w.-]{1,60})/@ | {{network}}/(?:(?:in|u|add|people)/)?@? )
      (?P<value>{{segment}}) (?! @ | \.(?!(?:html?|json|jpe?g|png|pdf)\b)\w )
    validator: login
    score: 0.55
    examples:
      match:
        - {text: GET /api/patients/ana-ruiz/records, found: ana-ruiz}
        - {text: "https://fernway.org/~aruiz/ and /users/ana.ruiz?tab=1", found: [aruiz, ana.ruiz]}
        - {text: "linkedin.com/in/ana-ruiz-48a1b2/", found: ana-ruiz-48a1b2}
        - {text: /uploads/avatars/aruiz.png, found: aruiz}
      no_match:
        - /users/10482/orders /users/sign_in /api/users/me /user/resetPassword /users/u_10482
        - src/users/fwx/ templates/user/fwx.html /customers/webhooks https://www.facebook.com/sharer/sharer.php
        - /system/user/resetPwd /user/userinfo /user/infobycondition /customer/crmContacts
        - node_modules/@babel/core app/users/serializers.py /home/user/fwx.bz2 https://twitter.com/share

  - id: account.network_number
    type: ACCOUNT
    description: A member's number in a link to a social network, or to their picture there
    pattern: |2
        (?: weibo\.(?:com|cn)/(?:u/)? | facebook\.com/profile\.php\?id= | space\.bilibili\.com/ | qzone\.qq\.com/ | wa\.me/
          | githubusercontent\.com/u/ | graph\.facebook\.com/ | qlogo\.cn/[a-z_]{1,12}\?(?:b=qq&nk|dst_uin)= ) (?P<value>\d{5,20})
      | qlogo\.cn/mmopen/(?:vi_32/)? (?P<value>\w{40,200})
    score: 0.6
    examples:
      match:
        - {text: "https://weibo.com/u/5500001122", found: "5500001122"}
        - {text: "https://q1.qlogo.cn/g?b=qq&nk=704910000&s=100", found: "704910000"}
      no_match: ["https://weibo.com/hot"]

  - id: name.in_path
    type: PERSON
    description: A given name and a surname as the name of a file or a page
    trigger: '[a-z][_.-][A-Z][a-z][\w-]*\.{{document}} | /[A-Z][a-z]+(?:[_.+ -]|%20)[A-Z][a-z] | [a-z]/[a-z]{3,}\.[a-z]{5,}(?:[/?" ]|$)'
    pattern: |
      (?<![A-Za-z]) (?: [A-Z][a-z]{2,20}[_.-][A-Z][a-z]{1,20}(?=(?:[_-][\w-]{0,60})?\.{{document}})
                      | (?<=/[a-z0-9_.-]{1,60}/)[A-Z][a-z]{2,20}[_.+ -][A-Z][a-z]{1,20}(?=[/?"_ ]|$)
                      | (?<=/[a-z0-9_.-]{1,60}/)[a-z]{3,20}\.(?!s?html|swift|scala|xhtml|woff|jsonl?|ipynb|sqlite|plist)[a-z]{5,20}(?=[/?" ]|$) )
    validator: full_name
    score: 0.6
    examples:
      match:
        - {text: attached CV_Ana_Ruiz_2024.pdf, found: Ana_Ruiz}
        - {text: GET /hr/Ana%20Ruiz/payslip, found: Ana%20Ruiz}
        - {text: GET /team/maria.okonjo HTTP/1.1, found: maria.okonjo}
      no_match: [/app/main.bundle, /docs/mark.swift, Annual_Report.pdf, /docs/Mark_Sheet/, by Ruiz/Baker/Tom Baker]

  - id: account.logged
    type: ACCOUNT
    description: A login in a sentence that a program or a shell writes
    trigger: |
      ser[ ]["'\[] | ser[ ][A-Za-z][\w.-]*[ ]{{did}} | (?:of|for|by)[ ]user[ ][A-Za-z] | (?:ogin|og-in|ogon|ication)[ ](?:[a-z]+[ ]){0,2}for[ ]
      | [ ]in[ ]as[ ] | \(uid= | [gu]id=\d+\( | \)[ ]CMD | [: ]~ | :/[a-z][\w/.-]*[$\#][ ] | (?:ssh|sftp|scp|rsync)[ ] | ,(?:ou|dc|OU|DC)=
      | 用户[ \[【]?[A-Za-z] | ame\)=\( | Duplicate[ ]entry | ser[ _]?(?:I[Dd]|id)=[A-Za-z] | ^uid:[ ]
    pattern: |2
        \b[Uu]ser[ ](?: ["'\[](?P<value>{{login}})["'\]] | (?P<value>{{login}})(?=[ ]{{did}}) )
      | \b(?: (?:of|for|by)[ ]user | (?i:log-?[io]n|authentication)[ ](?:[a-z]{2,12}[ ]){0,2}for | (?i:logged|signed)[ ]in[ ]as )
        [ ]["']?(?P<value>{{login}}) (?![@:=(/])
      | (?<![\w.-])(?P<value>{{login}})\(uid=\d | \b[gu]id=\d{4,}\((?P<value>{{login}})\) | \((?P<value>{{login}})\)[ ]CMD[ ]
      | (?<![\w.-])(?P<value>{{login}})@[\w.-]{1,60}(?:[: ]~|:/) | \bs(?:sh|ftp)[ ](?:-\w[ ]\S{1,80}[ ]){0,3}(?P<value>{{login}})@
      | \b(?i:user[ _]?id)=(?P<value>{{login}})(?![(\[=:@/]) | ^uid:[ ](?P<value>{{login}})
      | \b(?i:uid|cn)=(?P<value>{{login}}),(?i:ou|dc)=
      | 用户[ \[【]?(?P<value>{{login}})[ \]】]?(?=登|注[册销]|退出|不存在|已|修改|密码|下单|提交|访问|认证|的)
      | (?i:user_?name|login_?name)\)=\((?P<value>{{login}})\)
      | Duplicate[ ]entry[ ]'(?P<value>{{login}})'[ ]for[ ]key[ ]'[\w.]{0,60}(?i:user_?name|login)
    validator: login
    score: 0.55
    examples:
      match:
        - {text: "User aruiz logged in; user 'tbaker' not found", found: [aruiz, tbaker]}
        - {text: Login failed for aruiz., found: aruiz}
        - {text: session opened by aruiz(uid=1001), found: aruiz}
        - {text: "aruiz@laptop:~/src$ ssh tbaker@db", found: [aruiz, tbaker]}
        - {text: "uid=aruiz,ou=people,dc=fernway", found: aruiz}
        - {text: "User Id=aruiz;user_id=10482", found: aruiz}
        - {text: 用户 linyao01 登录成功, found: linyao01}
        - {text: Key (username)=(aruiz) already exists, found: aruiz}
      no_match: [User 10482 logged in, The user interface has changed, "root@db:~# id", login page for customers]

  - id: account.terminal
    type: ACCOUNT
    description: A login in front of its terminal, as who, w and last list it
    trigger: '[ ](?:pts/\d|tty[sS]?\d|ssh:notty|console[ ]{2})'
    pattern: '^(?!reboot|shutdown|LOGIN)(?P<value>{{login}})[ ]{1,30}(?:[-+?][ ])?(?:pts/\d|tty[sS]?\d|ssh:notty|console[ ]{2})'
    validator: login
    score: 0.55
    examples:
      match:
        - {text: "aruiz    pts/0        Fri Mar  6 13:49   still logged in", found: aruiz}
        - {text: "tbaker + ttyS0  2026-03-06 13:49", found: tbaker}
      no_match: ["root     tty1         Fri Mar  6 13:49", "LOGIN    tty1   2026-03-06 13:49", "opened pts/3"]

  - id: account.database
    type: ACCOUNT
    description: Who connects, in MySQL's slow and general logs
    trigger: 'User@Host:[ ]\w | Connect\t\w'
    pattern: |2
        User@Host:[ ](?P<value>{{login}})\[(?P<value>{{login}})\] | \d[ ]Connect\t(?P<value>{{login}})@
    validator: login
    score: 0.55
    examples:
      match:
        - {text: "# User@Host: aruiz[aruiz] @ localhost []", found: [aruiz, aruiz]}
        - {text: "12 Connect\taruiz@localhost on shop", found: aruiz}
      no_match: ["# User@Host: root[root] @ localhost []"]

  - id: account.told
    type: ACCOUNT
    description: A login that somebody gives in a sentence
    trigger: '(?:ccount|andle|ogin|[ ]id|ID|name|tag)[ ]is[ ]'
    pattern: |
      \b(?i:my|his|her|your)(?:[ ](?!{{thing}}\b)[A-Za-z]{2,12})? [ ]
      (?: (?i:account|id)[ ]is[ ](?=[A-Za-z]+[._]?\d|[A-Za-z]+_) | (?i:handle|login|user[ ]?name|screen[ ]?name|gamer[ ]?tag)[ ]is[ ] )
      @?(?P<value>{{login}}) (?![@(/=])
    validator: handle
    score: 0.54
    examples:
      match: [{text: "My PayPal account is linxy0916, and my username is aruiz.", found: [linxy0916, aruiz]}]
      no_match: [my account is locked, your username is incorrect, my order id is ab4821]

  - id: account.actor
    type: ACCOUNT
    description: A login after a label that may also hold a key or a word
    labels: [created by, create by, updated by, update by, modified by, approved by, creator, operator, author,
             owner, assignee, reporter, actor, principal, remote user, acct, auid, 操作人, 操作员, 创建人]
    vague: true
    pattern: '(?<![ ]=[ ]) (?![A-Z][a-z]+(?:[ ]|$)|[A-Z][A-Za-z]+[ ][A-Z][a-z]) {{login}} (?![(\[=:@/])'
    validator: login
    score: 0.5
    examples:
      match: [{text: "created_by=aruiz operator=linyao", found: [aruiz, linyao]}]
      no_match: [created_by=10482, operator=equals, "owner: platform-team", author=self.author, "Author: FWX Team"]

  - id: account.nested
    type: PERSON
    description: The name inside a person's object, in logged JSON
    trigger: '["'']{{person}}["'']:[ ]?\{'
    pattern: |
      ["']{{person}}["']:[ ]?\{ [^{}]{0,200}? ["'](?:name|display_?[Nn]ame)["']:[ ]?["'](?P<value>[^"'\\]{2,60})["']
    validator: account
    score: 0.6
    examples:
      match: [{text: '{"user": {"id": 1, "name": "aruiz"}}', found: aruiz}]
      no_match: ['{"user": {"id": 1}, "name": "checkout"}']

  - id: name.of_device
    type: PERSON
    description: The owner of a phone or a laptop, which is named after them
    trigger: 's[ -](?:MacBook|MBP|iMac|iPhone|iPad|Mac[ -]mini)'
    pattern: "(?<![A-Za-z]) (?P<value>[A-Z][a-z]{2,20}) ['’]?s[ -](?:MacBook|MBP|iMac|iPhone|iPad|Mac[ -]mini) (?<!Apple.{6,12})"
    validator: login
    score: 0.55
    examples:
      match: [{text: "May 1 12:00:01 Anas-MacBook-Pro kernel", found: Ana}]
      no_match: [Works-MacBook, "Apple's iPhone"]

  - id: account.handle
    type: ACCOUNT
    description: A handle on a social network, or a mention of one
    trigger: '[ ]@[A-Za-z] | ^@ | IG[:：] | (?:witter|nstagram|ik[Tt]ok|napchat|iscord|enmo)[:： ]'
    pattern: |2
        \b(?i:{{greeting}}|{{platform}}(?:[ ][a-z]{2,8}){0,2})[:,]?[ ]@(?P<value>{{login}})(?![/(])
      | (?<![\w.])@(?P<value>{{login}})[ ]on[ ](?i:{{platform}})
      | \b(?:IG|(?i:{{platform}}))[:：][ ]?(?P<value>{{login}})(?![:/(]|[ ][a-z])
      | (?i:discord)[a-z :]{1,12}?(?<=[ :])(?P<value>{{login}}\#\d{4})
    validator: login
    score: 0.55
    examples:
      match:
        - {text: "cc @aruiz, I'm @ana_rz on twitter, IG: ana.ruiz", found: [aruiz, ana_rz, ana.ruiz]}
      no_match: ["cc @everyone", "@staticmethod", "Instagram: posts are late"]

  - id: account.mention
    type: ACCOUNT
    description: Somebody's handle in a sentence
    trigger: '(?:^|[^\w@])@[A-Za-z_] | (?:^|[ (/])u/[\w-]{4}'
    pattern: |2
        (?: (?<= (?:\b[A-Z]?[a-z'’]+|I|RT|DM|\d|@\w+)[,.:;!?]?[ ][("“]? | [\u3000-\u9fff，：！？][ ]? | [\U0001f300-\U0001faff][ ]? | [a-z][ ][—–-][ ] )
            (?<!\b(?:set|select|declare|into|exec|print|return|def|public|private|final|import|install|add|my|our|local)[ ])
          | (?<=^["“>]?[ ]?) (?=@[\w.-]{3,30}(?:[,:]?[ ][A-Za-z@\u3400-\u9fff]|(?<=\d)\r?$)) )
        @ (?<!(?:\$[A-Za-z_{]|(?i:decorat|annotat)).{1,120}) (?!.{0,200}?(?:\$[A-Za-z_{]|[;{]\r?$|(?i:decorator|annotation)))  # code, or talk of it
        (?P<value>[A-Za-z_](?:\w{3,29}+|\.\w{3,20}+)(?:[.-]\w{1,20}+)?+) (?![/(\[{@]|\.\w|-\w{1,20}/|[ ]?[=+*]|[ ](?:int|n?varchar)\b)
      | (?<![\w/.-]|\d[ ]) /?u/(?P<value>[A-Za-z][\w-]{3,19}+) (?![/.]\w)(?<!/hour|/liter|/dose)
    validator: handle
    score: 0.55
    examples:
      match:
        - {text: "Thanks to @tokoye939, and ask @night_owl about it.", found: [tokoye939, night_owl]}
        - {text: "@aruiz see what u/kx9trail wrote", found: [aruiz, kx9trail]}
      no_match:
        - The method lacks @Override, and we sold 3 @ 4.50 each.
        - where owner = @owner_ref or use @pytest.fixture
        - npm install @fwx/core
        - heparin 1100 u/hour

  - id: account.mention.introduced
    type: ACCOUNT
    description: A handle made of ordinary words, as a speaker or after words that introduce a person
    trigger: '(?:^|[ ])@[A-Za-z]'
    pattern: |2
        ^@(?!{{documentation_tag}})(?P<value>{{login}})(?=[ ]?:[ ]\S)
      | \b(?i:follow(?:ing)?|dm|shout-?out[ ]to|thanks(?:[ ]to)?|handle[ ]is|(?:find|add)[ ]me(?:[ ]at)?|posted[ ]by|ask|i['’]?m|cc|ping|h/t)[:,]?[ ]
        @(?!(?i:everyone|here|all|channel|team|home|work)\b)(?P<value>{{login}}) (?![/(])
    validator: account
    score: 0.55
    examples:
      match: [{text: follow @SunnyDaysAhead, found: SunnyDaysAhead}, {text: "@QuietFern : so true", found: QuietFern}]
      no_match: ["cc @everyone", "@param: the width"]

  - id: account.mention.chinese
    type: ACCOUNT
    description: Somebody's handle in a Chinese post
    trigger: '@{{han}}'
    pattern: '(?<![\w.])@(?!所有人|全体|全體|全员|大家|我|你|他|她)(?P<value>{{han}}[\w\u3400-\u9fff-]{1,14}+) (?=[ \u2005:：]|\r?$)'
    score: 0.55
    examples:
      match: [{text: "回复@青桐小鹿:收到 //@林间_92 转发", found: [青桐小鹿, 林间_92]}]
      no_match: ["@所有人 开会"]

  - id: name.titled
    type: PERSON
    description: Name after the title of a doctor or a professor
    trigger: '(?:^|[^A-Za-z])(?:[Dd][Rr]|Doctor|Prof|Professor)[sS]?[ .]'
    pattern: |
      (?<![\w./-]|\d[ ][A-Z][A-Za-z]{1,20}[ ]|\b(?:[Tt]he|a)[ ](?=D\w+\.)) (?!Dr\.?[ ](?:Pepper|Martens))
      (?: (?:Drs?|Doctor|Prof|Professor)(?:\.[ ]?|[ ]) (?!{{no_surname}})
          (?: (?<=(?:{{in_sentence}}|:[ ]).{1,80}) | (?=.{1,80}?{{in_sentence}}) )  # not the title of a song or a book
          (?P<value>(?:[A-Z]\.?[ ]){0,2}(?:(?:van|von|de|al)[ -])?{{capitalised}}(?<!['’]s)(?<=[a-zß-ɏ]|[A-Z]{3}) (?![\wÀ-ɏ(=@])
                    (?:[ ](?!{{no_surname}})[A-Z][a-zß-ɏ]{1,20}(?:-[A-Z][a-z]{1,20})?(?![\wÀ-ɏ:(=@]))?)
        | DRS?(?:\.[ ]?|[ ]) (?!{{no_surname}}) (?P<value>(?:[A-Z]\.[ ]?)?(?:O')?[A-Z][A-Za-z]{2,20}(?:-[A-Z]{2,20})?) (?![\w(=])
        | [Dd]r(?:\.[ ]?|[ ]) (?!{{no_surname}}) (?P<value>(?:o')?[a-z]{3,20}) (?=[ ,;]|\.(?!\w)|'s|\r?$)(?![ ]=)(?<![ (=]dr\.\w+(?<!\w[ ]dr\.\w+)) )
    validator: name
    score: 0.7
    examples:
      match:
        - {text: Seen by Dr. Alma Okonjo and Dr Vasquez-Lind., found: [Alma Okonjo, Vasquez-Lind]}
        - {text: "DR. KOWALCZYK AWARE, spoke with dr healey", found: [KOWALCZYK, healey]}
      no_match: [DR AWARE, the DR plan, 12 Maple Dr Springfield, Call the Dr. She is in, a can of Dr Pepper,
                 The Island of Dr. Okonjo]
