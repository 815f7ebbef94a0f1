# E-mail addresses, phone numbers and messaging accounts. Every example is invented.
version: 1
flags: ax
define:
  mailbox: "[A-Za-z0-9_À-ÖØ-öø-ɏ]"
  provider: 'qq|163|126|sina|gmail|foxmail|outlook|hotmail|yahoo|icloud'
  extension: '(?:[ ]?(?:x|ext\.?|转)[ ]?\d{1,5})?'
  # "1.139…" is an item of a list only with words or further items around it; otherwise it is a fraction.
  after_list_number: |
    (?<=(?:^|[\s；;：、，]|{{han}})[1-9]\.)
    (?: (?<=(?:电话|電話|手机|手機|联系|号码|(?i:phone|mobile)).{2,60}) | (?<=1\.)(?=\d{11}\D{1,20}2\.1[3-9]\d{9}(?!\d))
      | (?<=\b1\.1[3-9]\d{9}\D{1,20}2\.(?:\d{11}\D{1,20}\d\.){0,7}) | (?<=^\d\.)(?=\d{11}[ ]?[（(]?{{han}}{2}) )
  after_word: '(?<=\b[A-Za-z]?[a-z]{0,12}[g-z][a-f]{0,3})'
  phone_words: >-
    phone | telephone | cellphone | mobile | cell | tel | fax | call | dial | ring | text me | sms | whatsapp | reach |
    contact | my number | her number | his number | 电话 | 電話 | 手机 | 手機 | 座机 | 固话 | 传真 | 致电 | 来电 | 拨打 | 联系 | 聯絡 |
    致電 | 來電 | 撥打 | 聯繫 | 傳真 | 熱線 | 手提 | 打俾 | 打給 | 請打 | 市話 | 查詢

rules:
  - id: email
    type: EMAIL
    description: E-mail address
    pattern: |
      (?<![A-Za-z0-9_]) (?!(?<!['.])(?:[NEnebufr]|[A-Z]{2,6}|_[a-z0-9]{3,8})'(?:[^'\s]|'')*@[^']*'(?![A-Za-z]))  # N'…' opens a string
      {{mailbox}} [A-Za-z0-9_À-ÖØ-öø-ɏ.%+'-]{0,200}+ (?=@)
      (?<!://[^\s/@:]{0,64}:(?!\d{1,5}/)[^\s?=&,;\x22]{1,200}|://[\w-]{16,200})  # the password or token of a URL
      (?<!(?<![\w.+-])git) @ (?![0-9a-f]{7,8}\.[a-z]+[A-Z(])
      (?:[A-Za-z0-9][A-Za-z0-9À-ÖØ-öø-ɏ-]{0,62}\.){1,8}
      (?!(?:png|jpe?g|gif|svg|webp|ico|css|js|json|html?|txt|csv|pdf|log|zip|gz|service|socket)\b)
      (?:[a-z]{2,24}|[A-Z]{2,24}|Com|Net|Org|Edu|Gov|C[no]|Uk|Io) (?![a-z]|\(\)|(?<!com|net|org|cn|uk)_[a-z])
    score: 0.95
    examples:
      match:
        - {text: 请发到lin_yao@126.com谢谢, found: lin_yao@126.com}
        - {text: "Ask d.o'neil+tax@mail.fernway.co.uk.Thanks", found: "d.o'neil+tax@mail.fernway.co.uk"}
        - {text: "'renée@fernway.org'", found: renée@fernway.org}
        - {text: "VALUES (N'ana@fernway.org') for n'dour@fernway.org", found: [ana@fernway.org, "n'dour@fernway.org"]}
        - {text: "?to=ana%40fernway.org&n=1", found: ana%40fernway.org}
        - {text: "/export/ana@fernway.org.csv", found: ana@fernway.org}
      no_match:
        - {text: "lodash@4.17.21 icon@2x.png getty@tty1.service", why: packages and files}
        - {text: "git@code.fernway.org:shop/app", why: a clone address}
        - {text: "redis://app:made-up@db.fernway.org", why: a password and a host}

  - id: email.spelled_out
    type: EMAIL
    description: E-mail address written to slip past filters
    trigger: '[\[({（](?i:at|@)[\])}）] | [ ]@[ ] | [ ](?i:dot)[ ] | (?:\#|[ ]at[ ]){{provider}}\.'
    pattern: |
      (?<![A-Za-z0-9_]) [A-Za-z0-9_][A-Za-z0-9_.+-]{0,63}+
      (?: (?:[ ]?[\[({（](?i:at|@)[\])}）][ ]?|[ ]@[ ])
          (?:[A-Za-z0-9-]{1,63}(?:\.|[ ]?[\[({](?i:dot|\.)[\])}][ ]?)){1,4}
        | [ ](?i:at)[ ] (?:[A-Za-z0-9-]{1,63}[ ](?i:dot)[ ]){1,3}
        | (?:\#|(?<!\b(?:look|in|up|account|is|are|it|us|me|one))[ ]at[ ]){{provider}}\. )
      (?i:com|net|org|edu|gov|cn|uk|io|de|fr) (?![A-Za-z])
    examples:
      match: ["ana.ruiz [at] fernway [dot] org", ana at fernway dot com, "linyao88#qq.com", ana.r at gmail.com]
      no_match: [look at fernway.org, sign in at gmail.com]

  - id: email.archived
    type: EMAIL
    description: E-mail address as the archive of a mailing list writes it
    trigger: '[ ]at[ ][A-Za-z0-9-]+\.[A-Za-z0-9.-]*[a-z](?:>|[ ]+[(A-Z]|[ ]wrote|\r?$)'
    pattern: |
      (?: (?<=^[>\ ]{0,12}(?:From|To|Cc):?[ ]|<|mailto:) | (?<=^[>\ ]{0,12})(?=\S+[ ]at[ ]\S+\r?$) | (?<![\w.+-])(?=\S+[ ]at[ ]\S+[ ]wrote:) )
      (?!(?i:look|available|hosted|online|more|see|found|failed|error)[ ])
      [A-Za-z0-9][\w.+-]{0,63}+ [ ]at[ ] (?:[A-Za-z0-9-]{1,63}\.){1,5} (?:com|net|org|edu|gov|info|name|(?!py|js|rb|go|cs|sh|ts|rs|md)[a-z]{2})
      (?=>|[ ]{1,2}\(|[ ]{1,2}[A-Z][a-z]{2}[ ][A-Z]|[ ]wrote|\r?$)
    examples:
      match:
        - {text: "From: zrk at fernway.es (Z)", found: zrk at fernway.es}
        - {text: "From zrk at fernway.es  Sun Mar 17 09:05:09 2024", found: zrk at fernway.es}
        - {text: "On Sunday, <a.ruiz at mail.fernway.org> wrote:", found: a.ruiz at mail.fernway.org}
      no_match: [Available at fernway.org, "<function load at main.py>", we met at fernway.org]

  - id: email.avatar
    type: EMAIL
    description: The unsalted hash of an e-mail address in the link to its avatar, which a guess can be tested against
    pattern: |
      (?:[gc]r|libr)avatar\.[a-z.]{2,12}/(?:avatar/|avatar\.php\?gravatar_id=) (?P<value>(?!0{32})[0-9a-f]{32}(?:[0-9a-f]{32})?) {{end}}
    score: 0.6
    examples:
      match: [{text: "https://secure.gravatar.com/avatar/0a1b2c3d4e5f60718293a4b5c6d7e8f9.jpg?s=24", found: 0a1b2c3d4e5f60718293a4b5c6d7e8f9}]
      no_match: ["https://gravatar.com/avatar/00000000000000000000000000000000?d=mp"]

  - id: cn.mobile
    type: PHONE
    description: Mainland China mobile number
    pattern: |
      (?<![0-9]) (?=1[3-9]\d|[+(（]|86|00)
      (?: {{number_start}} | {{after_list_number}} | {{after_word}} )
      (?:(?:\+|00)?86[ +-]?|[(（]\+?86[)）][ ]?)?
      1[3-9]\d (?: [ —-]{0,3}\d{4}[ —-]{0,3}\d{4} | \+\d{4}\+\d{4} | \.\d{4}\.\d{4} | (?<!\d[ ]1\d\d)  # rarer groupings, but not in a row of numbers
                   (?: \d[ -]\d{3}[ -]\d{4} | \d[ -]\d{4}[ -]\d{3} | [ -]\d{3}[ -]\d{5} | (?:[ -]\d\d){4} ) )
      {{phone_end}}
    score: 0.7
    context: "{{phone_words}}"
    against: "{{other_numbers}}"
    examples:
      match:
        - {text: 电话13800138000请回, found: "13800138000"}
        - {text: "+86 138-0013-8000/139 0013 9000", found: ["+86 138-0013-8000", "139 0013 9000"]}
        - {text: 打１３８００１３８０００, found: "１３８００１３８０００"}
        - {text: "Lily13800138000QQ：", found: "13800138000"}
        - {text: "send the invoice to 13800138000", found: "13800138000"}
        - {text: "user_13800138000.0", found: "13800138000"}
      no_match:
        - {text: "2013800138000", why: inside a longer number}
        - {text: "12800138000", why: not a mobile prefix}
        - {text: "订单号：13800138000", why: an order}
        - {text: "达到13800138000元", why: an amount}
        - {text: "0.13800138000, pi is 3.14159265358 and .13800138000", why: fractions}
        - {text: "退货单编号13800138000", why: a document}

  - id: cn.mobile.listed
    type: PHONE
    description: Mobile numbers in a numbered list, one a line, each of which alone would be a fraction
    multiline: true
    trigger: '^2\.1[3-9]\d{9}\r?$'
    pattern: '^1\.(?P<value>1[3-9]\d{9})\r?\n2\.(?P<value>1[3-9]\d{9}) (?:\r?\n\d\d?\.(?P<value>1[3-9]\d{9}))* \r?$'
    score: 0.6
    examples:
      match: [{text: "1.13800138000\n2.13900139000", found: ["13800138000", "13900139000"]}]
      no_match: ["3.17666888237\n2.13900139000"]

  - id: cn.landline
    type: PHONE
    description: Mainland China landline, with its area code
    pattern: |
      {{number_start}} (?<![0-9]-)
      (?P<value>
      (?: (?<={{han}})0(?:10|2\d|[3-9]\d\d) | [(（]0(?:10|2\d|[3-9]\d\d)[)）][ -]? | (?:(?:\+|00)86[ -]?0?|0)(?:10|2\d|[3-9]\d\d)(?:[ ]?[-—][ ]?|[ ]) )
      [2-9]\d{2,3}[ -]?\d{4} (?:(?:-|转)\d{1,4})? ) (?:[/、](?P<value>[2-9]\d{6,7}))* {{phone_end}}
    score: 0.7
    context: "{{phone_words}}"
    against: "{{other_numbers}}"
    examples:
      match: ["0571-86390000", "(010)6552 0000", "+86 21 6552 0000", "0755-26550000转801", {text: 值班室02868410000有人, found: "02868410000"}]
      no_match: ["2024-0571-86390000", "020-1234567"]

  - id: nanp.phone
    type: PHONE
    description: North American number with dashes, dots or brackets
    pattern: |
      (?<![0-9]) (?=[+(1]|\d{3}[ ./-]) (?:{{number_start}}|{{after_word}}) (?<![0-9]-|[\w/]/(?=\d{3}/))
      (?: (?:\+?1[ .-]?)? (?: \([2-9]\d\d\)[ .-]?\d{3}[ .-]?\d{4} | [2-9]\d\d(?:[ -]\d{3}-|\.\d{3}\.|/\d{3}-|/[2-9]\d\d/|-\d{3}[ .]|\.\d{3}-)\d{4} )
        | \+1[ .-]?[2-9]\d\d[ .-]?\d{3}[ .-]?\d{4} )
      {{extension}} (?!-\d{1,5}(?![0-9-])|(?<=/\d{4})/\w) {{phone_end}}
    score: 0.7
    context: "{{phone_words}}"
    against: "{{other_numbers}}"
    examples:
      match: ["(617) 555-0172", "206.555.0148", "+1 312 555 0186", "1-800-555-0199 ext. 12", "+14155550132", 201/555/0142]
      no_match: ["112-4839201-5573846", "part no. 312-555-0186", "978-312-555-0186", /tiles/201/555/0142]

  - id: nanp.phone.bare
    type: PHONE
    description: North American number with spaces or nothing, near a word about calling
    pattern: '{{number_start}} (?:(?:1[ ])?[2-9]|12)\d\d[ -]?[2-9]\d\d[ ]?\d{4} {{number_end}}'
    validator: north_american_phone
    score: 0.4
    context: ["{{phone_words}}", "home:", "work:", "office:"]
    against: "{{other_numbers}}"
    examples:
      match: [{text: call me on 2065550148, found: "2065550148"}, {text: 206 555 0148 (cell), found: 206 555 0148}]
      no_match: ["404 512 1024", "call about invoice 2065550148"]

  - id: uk.phone
    type: PHONE
    description: UK number in its national form, in groups
    pattern: |
      {{number_start}} (?<![0-9]-)
      (?: \(?0[1237]\d{3}\)?[ -]\d{3}[ -]?\d{2,3} | \(?0[123]\d\d\)?[ -]\d{3}[ -]?\d{4} | \(?02\d\)?[ -]\d{4}[ -]?\d{4} )
      {{number_end}}
    validator: uk_phone
    score: 0.7
    context: "{{phone_words}}"
    against: "{{other_numbers}}"
    examples:
      match: ["07700 900123", "020 7946 0958", "(0161) 496 0000"]
      no_match: ["06700 900123"]

  - id: phone.national
    type: PHONE
    description: Number with a leading zero, or a Hong Kong one, near a word about calling
    pattern: |
      {{number_start}} (?<![0-9]-)
      (?: 0[1-9](?:[ .-]?\d){8,10} | 00[1-9](?:[ -]?\d){8,13} | (?!20[0-3]\d[ -]?(?:[01]\d[0-3]\d|20\d\d))[2-9]\d{3}(?:[ -]|(?<=[電絡繫真線提俾給話詢].{4,12}|(?i:whatsapp).{4,14}))\d{4}(?![ -]\d)(?<!\d[ ].{9}) )
      {{phone_end}}
    score: 0.4
    context: "{{phone_words}}"
    against: "{{other_numbers}}"
    examples:
      match:
        - {text: ring me on 07700900123, found: "07700900123"}
        - {text: 可致电057186390000咨询, found: "057186390000"}
        - {text: 0912-345-678 是他的手機, found: 0912-345-678}
      no_match: ["07700900123", "call on 01.02.2024"]

  - id: phone.east_asian
    type: PHONE
    description: Number in Taiwan, Hong Kong, Macau, Japan or Korea, as it is written there
    pattern: |
      {{number_start}} (?<![0-9]-)
      (?: 09\d\d(?:-\d{3}-?|[ ]\d{3}[ ])\d{3} | (?<={{han}}[ ：:]?)09\d{8}  # Taiwan's mobiles
        | (?:[(（]0[2-8]\d?[)）][ -]?|0[2-8]-) (?:[2-9]\d{2,3}[ -]?\d{4}) | 0[2-8][ ][2-9]\d{3}[ -]\d{4}(?<={{han}}.{12,14})
        | (?:[(（]?(?:00)?85[23][)）][ -]?|(?:00)?85[23][ -]) [2-9]\d{3}[ -]?\d{4} | 886[ -](?:9\d\d[ -]?\d{3}[ -]?\d{3}|[2-8][ -]\d{3,4}[ -]?\d{4})
        | 0[1789]0-\d{4}-\d{4} | 0[36]-\d{4}-\d{4} )  # Japan and Korea
      (?!-\d|[ ]\d{4}\b) {{phone_end}}
    score: 0.65
    context: "{{phone_words}}"
    against: "{{other_numbers}}"
    examples:
      match: [0912-345-678, (02)2345-6789, 07-234-5678, (852) 2345 6789, 090-1234-5678, {text: 王小姐0912345678, found: "0912345678"}]
      no_match: ["0912345678", 2024-02-2345-6789]

  - id: phone.international
    type: PHONE
    description: Number with a country code
    pattern: |
      (?<![0-9A-Za-z+]) (?:\+[2-9]\d{0,2}|\(\+[2-9]\d{0,2}\)) (?:[ .-]?\(\d{1,4}\))? (?:[ ./-]?\d){6,13}
      (?<!\+\d{1,3}\.\d{1,13}) {{phone_end}}
    validator: international_phone
    score: 0.7
    context: "{{phone_words}}"
    examples:
      match:
        - "+44 (0)20 7946 0958"
        - "+33 6 39 98 12 34"
        - "+85291234567"
        - {text: "+44 7700 900123 24 hours", found: "+44 7700 900123"}
      no_match: ["10:15:32 +0800", "+44.123456789", "x+447700900123"]

  - id: phone.vcard
    type: PHONE
    description: Number on a vCard
    pattern: '^(?:item\d{1,2}\.)?TEL;[^:]{1,100}:(?:tel:)?(?P<value>[+(\d][\d ().-]{4,30}\d)'
    examples:
      match: [{text: "TEL;TYPE=HOME,VOICE:5550132", found: "5550132"}]
      no_match: ["TEL;TYPE=HOME:"]

  - id: cn.wechat
    type: ACCOUNT
    description: WeChat ID that the service made up
    pattern: '{{start}} wxid_[a-z0-9]{6,20} {{end}}'
    examples:
      match: [wxid_k3v9x0a7made22]
      no_match: [wxid_]

  - id: cn.qq
    type: ACCOUNT
    description: QQ number
    labels: [qq, qq id, 扣扣, 企鹅号, Q号, 加Q]
    pattern: &qq '[1-9]\d{4,11} {{end}}'
    spoken: *qq
    score: 0.65
    examples:
      match: [{text: "QQ：704910000", found: "704910000"}, {text: 我的qq号是70491, found: "70491"}]
      no_match: [QQ2013版, QQ音乐]

  - id: account.messenger
    type: ACCOUNT
    description: WeChat or other messenger ID
    labels: [wechat, wechat id, weixin, wx, vx, wx id, open id, union id, skype, skype id, telegram,
             微信, 微信ID, 薇信, 威信, V信, 加微, 加V, 抖音号, 抖音ID, 快手号, 小红书ID, 微博号, 小红书号]
    pattern: '@?[A-Za-z0-9_][A-Za-z0-9_.-]{3,40}[A-Za-z0-9] {{end}} (?![(=])'
    spoken: |
      (?: (?<![A-Za-z][ ]) | (?=[A-Za-z-]*[_0-9]) )
      (?!\d{12}|(?<=[A-Za-z])(?:20\d\d[01]\d|\d{0,11}[A-Za-z_-]))  # an order number or a short link
      (?!(?i:windows|android|iphone|openid|unionid|oauth|js-?sdk|webview|access_token))
      [A-Za-z0-9][A-Za-z0-9_-]{5,27} (?![A-Za-z0-9_(=-])
    validator: literal
    score: 0.6
    examples:
      match:
        - {text: 加我微信lin_yao1992吧, found: lin_yao1992}
        - {text: "WeChat ID: linyao", found: linyao}
        - {text: my wechat is lin_yao, found: lin_yao}
      no_match: [微信支付, WeChat payments, 微信Windows版, WX202401020001, /wX5cBV2RSt]
