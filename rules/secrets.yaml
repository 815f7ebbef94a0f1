# Passwords, tokens and keys. Every example is invented.
version: 1
flags: ax
define:
  in_quotes: |
    (?![ ]|[),;+.%](?:[ ),;]|$))  # "Password: " + x closes a string; it opens none
    (?: (?<=")(?:[^"\\\r\n]|\\.)+ | (?<=')(?:[^'\\\r\n]|\\.|''(?=\w))+ | (?<=[ ：]`)[^`\s]+(?=`) | (?<=[“「])[^”」\r\n]+ )
  next_key: '[&;,|?][\w.\[\]-]{1,40}[=:] | ,\\{0,3}["''][\w.-]{1,40}\\{0,3}["'']:'
  # A password may hold any mark, so a mark ends it only where something else plainly starts.
  bare: |
    (?<!["'“「`]) (?!["'<`]|{{next_key}}) (?!(?<=[ ])[A-Za-z_]{1,40}=[^=\s])
    [!-~¡-ɏ]+?
    (?= [.,;)\]}]{0,3}(?:[^!-~¡-ɏ]|$) | \\{0,3}["'](?:[^0-9A-Za-z]|$) | {{next_key}} | </ | <(?:br|p|div|span)\b | \]\]> | \\[nr] )
  password_word: '(?i:password|passwd|secret|token|api_key)|密码'
  link_purpose: '(?:password[_-]?)?reset|verify|confirm|activate|invit|magic|unsubscribe'
  typed: '(?=[!-~]{0,40}\d)(?=[!-~]{0,40}[A-Za-z]) (?![!-~]{1,64}@[\w-]{1,63}\.[a-z]|[a-z]{3,8}://) [!\#-&(-~]{5,63}[!\#-&*+0-9=?-Z^-z]'
  mixed: '(?=[^\s"''|]{0,60}\d)(?=[^\s"''|]{0,60}[A-Za-z])[!\#-&*-9;-Z^-z]{6,200}'

rules:
  - id: secret.password
    type: SECRET
    description: Password after a label
    labels: [password, passwd, pwd, pass, passphrase, passcode, pw, password hash, password salt, mima,
             psk, requirepass, masterauth,
             密码, 密碼, 口令]
    pattern: |
      (?!(?<=PWD=)/) (?<!pass:'?)
      (?: {{in_quotes}}
        | (?<=^[ ]{0,20}[a-z_]{3,40}:[ ]) (?!(?:the|an?|is|must|should|if|optional|required|str|string|user)\b)
          [a-z]{1,20}(?:[ ][a-z0-9]{1,20}){1,7}(?=\r?$)  # a phrase, in a settings file
        | (?!(?<=\b(?i:pass)\W{1,3})(?:\d{1,3}|[A-Za-z]+)\b) {{bare}} )
    spoken: |2
        (?<=(?:[是为為]|[ ]is[ ]|[ ]was[ ])["'“「]) {{in_quotes}}
      | (?: (?<=[是为為成了][ ]?|[Mm]y[ ]password[ ]is[ ]|is:[ ])
          | (?<![A-Za-z0-9.]|\b(?i:pass)[ ]) (?=[A-Za-z0-9])(?=[!-~]{0,60}(?:[0-9@\#$%^&*]|![!-~])) )
        (?=[!-~]{4}) (?![0-9~-]{1,5}[位个次天]|\d{4}-\d\d-|[\w.]{1,40}=|(?i:sha|md|aes|rsa|sm)-?\d{1,3}\b)
        (?![a-z]{2,6}://|unix:/|[\w.-]{1,60}:\d{2,5};) {{bare}}  # nginx passes requests on to these
    against: [by, forgot, reset, has, is, use, show, need, 忘记]
    validator: secret
    score: 0.75
    examples:
      match:
        - {text: "password=Made!Up9 timeout=30", found: "Made!Up9"}
        - {text: "?pwd=made&up%26x&next=1", found: "made&up%26x"}
        - {text: '{"dbPassword": "made \"up\" 9", "n": 1}', found: 'made \"up\" 9'}
        - {text: '{"password":12345678,"token":null,"a":1}', found: "12345678"}
        - {text: "DB_PASSWORD_PROD=correct.horse", found: correct.horse}
        - {text: "<b>密　码：</b> `MadeUp9`", found: MadeUp9}
        - {text: "\e[36mpassword\e[0m=MadeUp9\e[0m", found: MadeUp9}
        - {text: "<password>swordfish</password>", found: swordfish}
        - {text: "密码是Made#Up_7，记得改", found: "Made#Up_7"}
        - {text: "login --password madeUp9.", found: madeUp9}
      no_match:
        - "password=${DB_PASSWORD} password_min_length=12"
        - "password = request.form['password']"
        - 'input("Password: ")'
        - "password=<SECRET> pwd=****** password: null"
        - "PWD=/home/app pass=12 fail=0"
        - 密码长度至少8位，密码为6-20位
        - The password is incorrect.
        - "proxy_pass http://localhost:8000; fastcgi_pass  php:9000;"

  - id: secret.token
    type: SECRET
    description: Token, key or session ID after a label
    labels: [token, secret, api key, access key, secret key, private key, app key, auth key, signing key,
             encryption key, master key, account key, license key, access key id, credential, authorization,
             jwt key, hmac key, aes key, sign key, consumer key, subscription key, secret key base,
             auth code, client key data, 授权码, session id, session key, sessid, 令牌, 密钥, 秘钥, 密鑰, 私钥]
    pattern: '(?!(?i:bearer|basic|digest|token)[ ]) (?=[!-~]{8}) (?:{{in_quotes}} | {{bare}})'
    spoken: '(?=[A-Za-z+/_-]{0,40}\d)(?=[0-9+/_-]{0,40}[A-Za-z]) [A-Za-z0-9][A-Za-z0-9+/_.-]{14,}[A-Za-z0-9]=*'
    against: [page, next, continuation, pad, eos, bos, public key]
    validator: token
    score: 0.75
    examples:
      match:
        - {text: "GET /a;jsessionid=0MADE0UP0A1B2C3?x=1", found: 0MADE0UP0A1B2C3}
        - {text: "client_secret: 'made-up-71c9'", found: made-up-71c9}
        - {text: 密钥是madeUp71c9madeUp71c9, found: madeUp71c9madeUp71c9}
        - {text: '"tokens":["made0up71","made0up72"],"n":"x"', found: [made0up71, made0up72]}
        - {text: 'tokens: ["made0up71", "", null,  "made0up72"]', found: [made0up71, made0up72]}
      no_match: ["max_tokens=4096", "token = next_token", "token=lexer.advance()", "api_key=YOUR_API_KEY",
                 "token=Token{7c1af38 Activity}", "token: android.os.Binder@7c1af38", "addToken=function(e,t){}"]

  - id: secret.variable
    type: SECRET
    description: A generated value in a variable that is named for some service's key
    pattern: |
      (?: _(?:KEY|SALT|SK) (?<!(?:PUBLIC|PUB|PUBLISHABLE|SITE|CACHE|PARTITION|IDEMPOTENCY|PRIMARY|SORT|GPG|OBJECT|ROUTING)_KEY) | (?<![\w-])(?:sk|salt) )
      ["']?(?:=|:[ ])["']?
      (?P<value>(?=[A-Za-z+/_-]{0,40}\d)(?=[\w+/-]{0,40}[A-Za-z0-9]{12})(?=[\d+/_-]{0,40}[A-Za-z]) [\w+/-]{12,}+=*) (?![.(])
    validator: token
    score: 0.6
    examples:
      match: [{text: MAILER_KEY=key-made0up71made0up71, found: key-made0up71made0up71}]
      no_match: [CACHE_KEY=made0up71made0up71, SORT_BY_KEY=created_at_v2, "S3_KEY=exports/2024/a.csv"]

  - id: secret.setting
    type: SECRET
    description: A generated value on a line of a settings file that calls it a key
    trigger: '[Kk]ey[ ]?[:=][ ]?["'']?[A-Za-z0-9+/]{8,}=*["'']?\r?$'
    pattern: |
      ^[ ]{0,20} [\w.-]{0,60}? (?:(?<![a-z])k|K)ey (?<!(?i:public|pub|site|cache|partition|idempotency|primary|gpg|object|host).?key)
      [ ]?[:=][ ]?["']? (?P<value>(?=[A-Za-z+/]{0,40}\d{1,40}[A-Za-z+/]{1,40}\d)(?=[\d+/]{0,40}[A-Za-z])(?![^\r\n]*/[a-z]{3,}/) [A-Za-z0-9+/]{20,}+=*) ["']?\r?$
    validator: token
    score: 0.6
    examples:
      match: [{text: pay.mchKey=made0up71made0up71made0up71, found: made0up71made0up71made0up71}]
      no_match: ["cache_key: made0up71made0up71made0up71", miss key=made0up71made0up71made0up71]

  - id: secret.url_path
    type: SECRET
    description: The token in a link that resets a password, confirms an address or signs someone in
    trigger: '/{{link_purpose}}[a-z_-]*/[\w=/-]{16}'
    pattern: |
      /{{link_purpose}}[a-z_-]{0,20}/(?:[\w-]{1,12}/){0,2}? (?P<value>(?=[A-Za-z_-]{0,40}\d)(?=[\w-]{0,40}[A-Za-z0-9]{12}) [\w-]{16,}+=*)
    validator: token
    score: 0.6
    examples:
      match: [{text: GET /reset-password/Mzk4/made0up71made0up71/, found: made0up71made0up71}]
      no_match: [/reset-password/how-to-do-it-in-2024/]

  - id: secret.password_told
    type: SECRET
    description: Password further on in a sentence about it, or behind its login
    trigger: |
      assword[ ](?:for|to|on|of|will|has|was)[ ] | (?:ogin|reds|entials|ccount):[ ][\w.@-]+[ ]?/ | (?:^|[ ])login[ ][\w.@-]+[ ]password[ ]
    pattern: |2
        (?i:password)[ ](?: (?:for|to|on|of)[ ](?:\S{1,40}[ ]){1,4}?(?:is|was|to):? | (?:(?:has[ ]been|was)[ ](?:re)?(?:set|changed)[ ])?to | will[ ]be )
        [ ]["']? (?P<value>{{typed}})
      | \b(?i:login|creds|credentials|account):[ ][\w.@-]{2,60}(?:[ ]/[ ]|/(?=\S*[A-Z!@\#$])) (?P<value>{{typed}})
      | \b(?:machine[ ]\S{1,100}|default)[ ]login[ ]\S{1,100}[ ]password[ ]"?(?P<value>(?:\\\S|[^\s"\\]){1,200})
    validator: secret
    score: 0.7
    examples:
      match:
        - {text: "the password for the VPN is MadeUp92!", found: "MadeUp92!"}
        - {text: I changed my password to madeup92., found: madeup92}
        - {text: "login: aruiz / MadeUp92", found: MadeUp92}
        - {text: machine fernway.org login aruiz password swordfish, found: swordfish}
      no_match: [the password for the VPN is wrong, send the password to ana92@fernway.org]

  - id: secret.sid
    type: SECRET
    description: Session ID after `sid`, which may also be a student's or a shop's number
    labels: [sid, session, auth]
    vague: true
    pattern: '(?=[A-Za-z%:._-]{0,40}\d)(?=[0-9]{0,40}[A-Za-z]) [\w%:.+/-]{16,}+=*'
    validator: token
    score: 0.6
    examples:
      match: [{text: "connect.sid=s%3Amade0up71made0up71; Path=/", found: "s%3Amade0up71made0up71"}]
      no_match: [sid=2021000105]

  - id: secret.url_parameter
    type: SECRET
    description: OAuth code, key, ticket or signature in a URL
    pattern: '[?&](?:code|key|auth|ticket|sig|(?:X-Amz-)?[Ss]ignature)=(?P<value>(?=[A-Za-z%._-]{0,40}\d)(?=[\d%/_-]{0,40}[A-Za-z])[\w%.~+/-]{16,}+=*)'
    validator: token
    score: 0.6
    examples:
      match: [{text: "/callback?code=4f9a0made0up7c6d5e&state=1", found: 4f9a0made0up7c6d5e}]
      no_match: ["?code=404", "?key=order_total_by_region"]

  - id: secret.code
    type: SECRET
    description: PIN, card security code or one-time code
    labels: [pin, pin code, cvv, cvc, otp, security code, verification code, 验证码, 驗證碼, 安全码]
    pattern: &code '\d{3,8}(?:-\d{3,4}){0,3} (?![位个次]) {{end}}'
    spoken: *code
    score: 0.6
    examples:
      match: [{text: 您的验证码为482910，5分钟内有效, found: "482910"}, {text: CVV 123, found: "123"}, {text: "PIN: 482-910-337", found: 482-910-337}]
      no_match: [pin=13, spin 1234]

  - id: secret.url_password
    type: SECRET
    description: Password in a database URL or any other
    trigger: '://[^ /@]*(?::[^ ]*)?@ | :thin: | @tcp\('
    pattern: |2
        ://[^\s/@:"']{0,128}: (?!\d{1,5}[/?]) (?P<value>[^\s"'<>]{1,256}?) @
        (?: (?=(?:localhost|[\w-]{1,63}[.:][\w.:-]{1,200})(?:[/?\s"',;]|$)) | (?![^\s"'<>]{0,256}@) )  # the last @, or a host
      | ://(?P<value>[\w-]{16,200})@
      | :thin:\w{1,64}/(?P<value>[^\s@]{1,128})@
      | (?<![\w/])\w{1,64}:(?P<value>[^\s:]{1,128})@tcp\(
    validator: literal
    score: 0.95
    examples:
      match:
        - {text: "postgresql://app:made-up@localhost:5432/shop", found: made-up}
        - {text: "redis://:p@ss/w#rd@10.1.2.3", found: "p@ss/w#rd"}
        - {text: "mysql://app:made%40up@db/shop", found: "made%40up"}
      no_match: ["https://fernway.org:8443/u/ana@fernway.org", "amqp://app:${PASSWORD}@queue"]

  - id: secret.command
    type: SECRET
    description: Password in a command or SQL statement
    trigger: "[ ]-[pa] | [ ](?:-u|--user)[ ] | (?:(?i:by)|PASSWORD)[ ]' | userPassword:: | :5432:"
    pattern: |2
        \bmysql(?:dump|admin)?[ ][^|;&]{0,200}?(?<=[ ])-p["']?(?P<value>[^\s"']+)
      | \bcurl[ ][^|;&]{0,200}?(?<=[ ])(?:-u|--user)[ ]["']?[^\s:]{1,64}:(?P<value>[^\s"']+)
      | (?:\bsshpass[ ]-p|\bdocker[ ]login[ ][^|;&]{0,200}?(?<=[ ])-p|\bredis-cli[ ][^|;&]{0,200}?(?<=[ ])-a)[ ]?["']?(?P<value>[^\s"']+)
      | (?:(?i:identified[ ](?:with[ ]\w+[ ])?by)|PASSWORD)[ ]'(?P<value>[^']+)'
      | ^userPassword::[ ](?P<value>\S+) | ^[\w.*-]{1,200}:5432:[\w*-]{1,64}:[\w.-]{1,64}:(?P<value>\S+)  # LDIF, .pgpass
    validator: literal
    examples:
      match:
        - {text: "db:5432:shop:app:MadeUp9", found: MadeUp9}
        - {text: mysql -u app -pMadeUp9 shop, found: MadeUp9}
        - {text: "CREATE USER app IDENTIFIED BY 'made up';", found: made up}
      no_match: [mysql -u app -p shop]

  - id: secret.column_default
    type: SECRET
    description: Password or key that a table gives its new rows
    trigger: "(?i:default)[ ]N?'[^']"
    pattern: |
      (?: (?i:passw(?:or)?d|pwd|(?<![a-z])pass|(?<![a-z])pin|secret|token|api_?key|mima)(?i:_?(?:hash|digest|salt))? | 密码 )
      [`"\]]?[ ](?:[\w() ]{1,80}?[ ])?(?i:default)[ ]N?' (?P<value>(?![01]'|[01]$)(?:[^']|'(?![ ),;:]|$))+)
    validator: literal
    score: 0.7
    examples:
      match: [{text: "`password` varchar(64) NOT NULL DEFAULT 'MadeUp9',", found: MadeUp9}]
      no_match: ["password text DEFAULT '',", "password_algorithm text DEFAULT 'bcrypt'", "has_password char DEFAULT '0'"]

  - id: secret.password_apart
    type: SECRET
    description: Password in the argument, cell or line after its label
    multiline: true
    trigger: '(?:{{password_word}})(?:["''],|\(["'']|[ ]*\||(?:[ ]is)?[:：]?[ ]*[|>]?-?\r?$) | auth=\('
    pattern: |2
        \(["']\w{0,40}{{password_word}}["'],[ ]?["'](?P<value>{{mixed}})["']\)
      | (?:set|with)_?{{password_word}}\(["'](?P<value>[^"'\s]{1,200})["']\)
      | \bauth=\(["'][^"']{1,64}["'],[ ]?["'](?P<value>[^"']{1,200})["']\)
      | \|[ ]{0,20}{{password_word}}[ ]{0,20}\|[ ]{0,20}(?P<value>{{mixed}})[ ]{0,20}\|
      | name:[ ]\w{0,40}{{password_word}}\r?\n[ ]{1,40}value:[ ]["']?(?P<value>[^"'\s]{1,200})
      | {{password_word}}(?:[ ]is)?[:：][ ]?[|>]?-?(?:\r?\n){1,2}[ \t]{0,40}(?P<value>{{mixed}})(?=[ ]?\r?$)
      | {{password_word}}:[ ][|>]-?\r?\n[ ]{1,40}(?P<value>[!-~]{4,200})(?=\r?$)
    validator: secret
    score: 0.7
    examples:
      match:
        - {text: "define('DB_PASSWORD', 'MadeUp92x');", found: MadeUp92x}
        - {text: 'user.setPassword("swordfish")', found: swordfish}
        - {text: "- name: DB_PASSWORD\n  value: MadeUp92x", found: MadeUp92x}
        - {text: "password: >-\n  swordfish\nport: 22", found: swordfish}
        - {text: "Your password is:\n\nMadeUp92x\n", found: MadeUp92x}
      no_match: ["fields = ('password', 'email')", "| password | string |", "password:\n  min_length: 12",
                 "password: >\n  Choose a long one"]

  - id: secret.authorization
    type: SECRET
    description: Bearer token or other HTTP credentials
    pattern: |
      (?: \b(?i:bearer)[ ](?=[\w.~+/-]{8}) | (?i:authorization)["']?[:=][ ]?["']?(?i:basic|token|apikey)[ ] )
      (?P<value>[\w.~+/-]*[\w~+/-]=*)
    validator: token
    score: 0.9
    examples:
      match:
        - {text: "Authorization: Bearer made.up-71c9", found: made.up-71c9}
        - {text: "Authorization: Basic bWFkZTp1cA==", found: "bWFkZTp1cA=="}
      no_match: [Bearer authentication is required, "Bearer ${TOKEN}"]

  - id: secret.cookie
    type: SECRET
    description: Values in a Cookie or Set-Cookie header
    pattern: |
      (?i:cookies?)["']?[ ]?[:=][ ]?\[?["']?
      (?:(?!(?i:path|domain|expires|max-age|samesite)=)[\w.%-]{1,80}=
         (?:(?P<value>[^\s;"'\\]{8,})|[^\s;"'\\]{0,7})(?:;[ ]?)?)+
    validator: literal
    examples:
      match:
        - {text: "Cookie: lang=en; _shop=made0up71; uid=71c9made0", found: [made0up71, 71c9made0]}
        - {text: "Set-Cookie: s=made0up71; Domain=shop.fernway.org", found: made0up71}
      no_match: ["Cookie: lang=en"]

  - id: secret.jwt
    type: SECRET
    description: JSON Web Token
    pattern: '(?<![A-Za-z0-9_-]) eyJ[\w-]{8,}+ \.[\w-]*+ \.[\w-]*+ (?:\.[\w-]++\.[\w-]++)?'
    score: 0.95
    examples:
      match: [eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJtYWRlIHVwIn0.made-up_signature]
      no_match: [eyJhbGciOiJIUzI1NiJ9]

  - id: secret.private_key
    type: SECRET
    description: Private key in PEM form, even if cut short
    multiline: true
    pattern: |
      -----BEGIN[ ][A-Z0-9 ]{0,20}PRIVATE[ ]KEY(?:[ ]BLOCK)?----- (?!["'](?:,[ ]?(?:""|'')|\)))  # code that takes the line off
      (?: (?=(?:(?!-----).){0,200}?[A-Za-z0-9+/]{20}|[\s\S]{0,300}?^[^\n]{0,120}?[A-Za-z0-9+/]{20})
          (?:[^-]|-(?!----)){20,16000}+ -----END[ ][A-Z0-9 ]{0,20}PRIVATE[ ]KEY(?:[ ]BLOCK)?-----
        | (?:(?:\s|\\[nr]){1,40}[A-Za-z0-9+/=]{20,}+)+ )
    score: 1
    examples:
      match:
        - "-----BEGIN PRIVATE KEY-----\nbWFkZSB1cCwgbm90IGEga2V5\nYWJj\n-----END PRIVATE KEY-----"
        - "-----BEGIN EC PRIVATE KEY-----\\nbWFkZSB1cCwgbm90IGEga2V5"
      no_match:
        - "-----BEGIN PUBLIC KEY-----\nbWFkZSB1cCwgbm90IGEga2V5\n-----END PUBLIC KEY-----"
        - "key.replace('-----BEGIN PRIVATE KEY-----', '')\n  .replaceAllLineSeparators().replace('-----END PRIVATE KEY-----', '')"
        - 'if text.startswith("-----BEGIN PRIVATE KEY-----"):'

  - id: secret.password_hash
    type: SECRET
    description: bcrypt, crypt, Argon2 or Django password hash
    pattern: |2
        \$2[abxy]\$\d\d\$[./A-Za-z0-9]{53}
      | \$(?:[156y]|apr1|argon2(?:id?|d)|scrypt|pbkdf2[\w-]{0,8})\$[\w./+=,$-]{26,}
      | \{(?:S?SHA(?:256|512)?|S?MD5)\}[A-Za-z0-9+/]{20,}=* | \$P\$[./A-Za-z0-9]{31}
      | pbkdf2_sha\d{1,3}\$\d+\$[\w./+=$]{26,}
    score: 0.9
    examples:
      match: ["$6$madeup$0123456789madeup0123456789"]
      no_match: ["$5$10"]

  - id: secret.vendor
    type: SECRET
    description: Key in a shape that a well-known service issues
    pattern: |
      (?<![A-Za-z0-9])
      (?: (?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}\b                          # AWS
        | LTAI[A-Za-z0-9]{12,24} | AKID[A-Za-z0-9]{32}                   # Alibaba Cloud, Tencent Cloud
        | AIza[\w-]{35} | ya29\.[\w-]{30,} | GOCSPX-[\w-]{28}            # Google
        | gh[pousr]_[A-Za-z0-9]{30,} | github_pat_\w{40,}                # GitHub
        | gl(?:pat|rt|dt)-[\w-]{20,}                                     # GitLab
        | (?:xox[abeprs]|xapp)-\d[A-Za-z0-9-]{10,}                       # Slack
        | [sr]k_(?:live|test)_[A-Za-z0-9]{16,} | whsec_[A-Za-z0-9]{24,}  # Stripe
        | sk-(?=[\w-]{0,100}[A-Za-z0-9]{16})(?=[A-Za-z_-]{0,100}\d)[\w-]{20,}  # OpenAI, Anthropic, DeepSeek
        | SG\.[\w-]{22}\.[\w-]{43} | SK[0-9a-f]{32}\b                    # SendGrid, Twilio
        | npm_[A-Za-z0-9]{36} | pypi-AgE[\w-]{50,} | hf_[A-Za-z0-9]{30,} # package and model hosts
        | dop_v1_[0-9a-f]{64} | shp(?:at|ca|ss)_[0-9a-f]{32} | dapi[0-9a-f]{32}
        | \d{8,10}:AA[\w-]{33}                                           # Telegram
        | LS0tLS1CRUdJTiB(?:QUklW|SU0EgUFJJV|FQyBQUklW|PUEVOU1NI)[A-Za-z0-9+/]{40,}=*  # a private key, in Base64
        | eyJhdXRocyI6[A-Za-z0-9+/]{20,}=*                               # Docker's logins, in Base64
        | AGE-SECRET-KEY-1[0-9A-Z]{58} | vk1_[0-9a-f]{64}                # age, veilkit
        | (?:hooks\.slack\.com/services|discord\.com/api/webhooks|open\.feishu\.cn/open-apis/bot/v2/hook)/[\w/-]{20,} )
    score: 0.95
    examples:
      match: [AKIAIOSFODNN7EXAMPLE, ghp_madeup0madeup0madeup0madeup0mad, sk-madeup0madeup0madeup0]
      no_match: [sk-learn-compatible-estimators, task-0123456789abcdef0123]
