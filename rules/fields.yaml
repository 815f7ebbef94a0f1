# Values that a label or key announces. The labels are also the vocabulary by which columns are known.
# A label counts at the end of a key: `phone` covers `customerPhone` and `PHONE_NO`, but not `phone_type`.
# These rules check no digits: a mistyped number is still somebody's. Every example is invented.
version: 1
flags: ax
define:
  surname: "[王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗高郑梁谢宋唐许韩邓冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢姚沈钟姜崔谭陆范汪廖石金韦贾夏付方邹熊白孟秦邱侯江尹薛闫雷龙黎史陶贺毛段郝顾龚邵万覃武钱戴严莫孔向常汤康易乔赖文施洪季辛葛庞樊兰殷颜倪温芦俞章鲁伍申尤毕聂丛焦柳邢岳齐梅庄祝舒屈纪项阮蓝闵席麻路童盛刁骆凌霍虞柯管房裴翁荀甄曲封储靳巫牧车班宫宁仇栾甘厉祖符景詹司蒲鄂卓蔺屠蒙池谈茅喻柏窦云奚郎苗花鲍费廉岑滕邬安乐傅皮卞元卜平和穆萧祁禹狄米贝明臧计成滑荣惠芮井富乌巴谷全郗秋仲伊束幸郜薄印宿怀索赫闻党翟贡劳姬冉桑桂濮牛寿边扈燕冀浦尚农晏柴瞿阎慕连茹习艾鱼容古戈庾居衡步耿满弘匡寇广东欧蔚越隆师巩晁勾敖融冷阚那简饶沙鞠丰巢关查荆游权盖桓佟涂苟卿隋海初迟代单应宗邝麦区冼佘商楚揭帅官原练禤粟芈褚卫戚水强娄支包左吉钮嵇解宣郁杭诸張劉陳楊黃趙吳孫馬羅鄭謝許韓鄧馮蕭葉蘇呂盧鍾譚陸韋賈鄒龍賀顧龔萬錢嚴湯喬賴龐蘭顏溫魯聶齊莊紀藍駱蔣鮑費簡饒關歐連]"
  chinese_name: '(?:欧阳|歐陽|司马|上官|诸葛|东方|皇甫|尉迟|公孙|慕容|令狐|夏侯|司徒|宇文|长孙|端木|南宫|独孤|轩辕|{{surname}}){{han}}{1,2}'
  japanese_full_name: |
    {{japanese_surname}} (?:[ ](?!电话|手机|[男女])[\u3041-\u30ff\u3400-\u9fff]{1,4}+ | [\u3041-\u30ff\u3400-\u9fff]{2,3}+(?!{{han}})) (?![:：])
  transliterated: '{{han}}{1,8}(?:[·•・]{{han}}{1,8}){1,3}'
  # In unspaced text a name ends where the next label starts.
  name_end: |
    (?![:：]) (?= [^\u3400-\u9fff] | $ | 电话|電話|手机|联系|性别|性別|年龄|身份|证件|地址|住址|出生|民族|邮箱|先生|女士|小姐|[男女][^\u3400-\u9fff] )
  latin_name: |2
      (?:(?:Mrs?|Ms|Dr)\.[ ])? {{capitalised}} {{word_end}}
      (?:,(?=[ ]{{capitalised}}(?:[ ][A-Z]\.?)?(?:[ ]{2}|[ ]?[|;"\r]|$)))? {{more_capitalised}}{0,4}
    | [a-zß-öø-ɏ][a-zß-öø-ɏ'-]{0,30} {{word_end}} (?!(?<=[ ]=[ ].*))
      (?:[ +](?!(?:and|or|is|was|has|the|from|with|to|in|at|on|for|of|i|who)\b)[a-zß-öø-ɏ]{2,20} {{word_end}}){0,2}
      {{more_capitalised}}{0,2}
  organisation: '[^,;"]{0,40}\b(?i:inc|ltd|llc|corp|co|plc|gmbh|team|support|service|services|group|bank)\b'
  korean_surname: '[김이박최정강조윤장임한오서신권황안송전홍유류고문양손배백허남심노하곽성차주우구민진나지엄변채원천방공현함염여추도소석선설마길연위표명기반왕금옥육인맹제모탁국어은편용]'
  contact_key: '(?i:e-?mail|phone|mobile|dob|birth\w{0,5})["'']?[:=]'
  sure_name: |2
      (?P<value>{{transliterated}} | {{japanese_full_name}} | {{chinese_name}}(?<![市省县区镇村店部组科局厂司行]) {{name_end}})
      (?:[、/](?P<value>{{chinese_name}}) {{name_end}})*
  action: |
    (?:list|view|read|get|query|search|add|create|edit|update|modify|write|save|del|delete|remove|import|export|manage|admin
      |reset|invite|assign|login|logout|detail|page)(?:[A-Z_.-]\w{1,20})?
  code: '(?=[A-Za-z-]{0,8}[ ]?\d) [A-Za-z0-9][A-Za-z0-9-]{4,39} (?<!-) {{end}}'

rules:
  - id: field.name
    type: PERSON
    description: Name after a label that can only mean a person's
    labels: [first name, last name, given name, family name, middle name, maiden name, full name, real name,
             true name, legal name, surname, forename, fname, lname, person name, customer name, cust name,
             patient name, employee name, emp name, student name, member name, passenger name, guest name,
             contact name, receiver name, recipient name, sender name, buyer name, owner name,
             applicant name, holder name, beneficiary name, cardholder, card holder, account holder,
             name on card, xing ming, 姓名, 名字, 户名, 戶名, 姓氏, 曾用名, 真名]
    pattern: |2
        (?P<value> {{transliterated}} | {{japanese_full_name}} | {{surname}}[ ]{1,2}(?!电话|手机|性别|年龄|地址|[男女]){{han}}{1,2}(?!{{han}}|[:：]) | {{han}}{1,4}? {{name_end}}
                 | {{chinese_name}}(?!{{han}}?[:：])
                 | (?<=["'])[A-Za-zÀ-ɏЀ-ӿ][A-Za-zÀ-ɏЀ-ӿ'’ ,.-]{0,60}?(?=["']\s{0,3}(?:[^\w\s]|$)|") | {{latin_name}}
                 | {{other_script_words}} | (?=.{0,8}[\u3041-\u30ff]){{japanese_name}} )
        (?:[、/](?P<value>{{chinese_name}}) {{name_end}})*
    against: [class, module, file, repo, package, type, table]
    validator: literal
    score: 0.7
    examples:
      match:
        - {text: 姓名：林小瑶性别：女, found: 林小瑶}
        - {text: "first_name=Ana last_name=de la Ruiz id=4", found: [Ana, de la Ruiz]}
        - {text: "CARDHOLDER NAME: ANA M. RUIZ STATUS: OK", found: ANA M. RUIZ}
        - {text: '{"fullName":"Ruiz, Ana"}', found: "Ruiz, Ana"}
        - {text: "?realName=%E6%9E%97%E7%91%B6&n=1", found: "%E6%9E%97%E7%91%B6"}
      no_match: ["姓名：性别：", "姓名：必填", "first_name = models.CharField()", "last_name=last_name", "full_name: str"]

  - id: field.role
    type: PERSON
    description: Name after a label for a person's role
    labels: [contact person, emergency contact, next of kin, consignee, signed by, linkman,
             联系人, 聯絡人, 联络人, 收件人, 收货人, 寄件人, 发件人, 发货人, 收款人, 付款人, 持卡人, 开户人, 申请人, 申請人, 负责人,
             負責人, 经办人, 审批人, 审核人, 签收人, 投保人, 被保险人, 被保人, 受益人, 借款人, 担保人, 监护人, 委托人, 代理人,
             代表人, 当事人, 联系人名, 就诊人, 入住人, 乘车人, 乘机人, 承租人, 出租人, 候选人, 户主, 车主, 业主, 房东]
    pattern: |2
        {{sure_name}} | (?P<value>{{chinese_name}})(?<![全所]..?)
      | (?!{{organisation}}) (?P<value>{{capitalised}} {{word_end}} {{more_capitalised}}{0,3} | {{other_script_words}})
    validator: literal
    score: 0.7
    examples:
      match:
        - {text: 联系人：林瑶、欧阳明远，请回电, found: [林瑶, 欧阳明远]}
        - {text: "Emergency contact: Ana Ruiz (sister)", found: Ana Ruiz}
      no_match: [收件人：全体员工, 联系人不能为空]

  - id: field.maybe_name
    type: PERSON
    description: What looks like a name, after a label that may also mean a thing
    labels: [name, user name, account name, acct name, driver name, payee, payer, user, customer, client, patient, contact, owner, author, recipient, receiver, sender,
             passenger, guest, applicant, employee, operator, attn, 客户, 客戶, 患者, 病人, 用户, 乘客, 旅客, 学生, 员工,
             医生, 司机, 甲方, 乙方, 签名, 签字, 作者, nom, nombre, nome, naam, 名前, 이름]
    vague: true
    pattern: |2
        {{sure_name}}
      | (?: (?<!\b(?:name|nom|nombre|nome|naam)\W{1,9}|\bNAME=\W{0,3}) | (?=.{1,120}?{{contact_key}}) | (?<={{contact_key}}.{1,120}) ) (?!{{organisation}})
        (?P<value>{{capitalised}} {{word_end}} (?:(?<=[A-Z]{2}),)? {{more_capitalised}}{1,3})
      | (?P<value> {{cased_script_word}} (?:[ ]{{cased_script_word}}){1,2} | {{caseless_script_word}} (?:[ ]{{caseless_script_word}}){1,3}
                 | {{korean_surname}}[가-힣]{2}(?<![시구군동점팀]) | {{han}}{1,3}[ ]?[\u3041-\u3096]{2,4} | [\u30a1-\u30fa]{2,8}[ ・][\u30a1-\u30fc]{2,8} )
        (?![ ]?(?![A-Za-z]){{letter}}++(?![:：]))
    against: [product, company, file, project, business, brand, item, job, table, field, host, server, app, city,
              package, domain, display, event, bank, street, plan, model, device, font]
    validator: name
    score: 0.65
    examples:
      match:
        - {text: "userName=林小瑶, cost=3", found: 林小瑶}
        - {text: "Patient: Ana Ruiz", found: Ana Ruiz}
        - {text: "name: Пётр Орлов, name: 박지호", found: [Пётр Орлов, 박지호]}
      no_match: ["productName=黄金", '"name":"苏州市"', "name: Run Tests", "Customer: Fernway Trading Ltd",
                 "owner: Data Platform", "name: Красная площадь", "name: 서울시"]

  - id: field.name_apart
    type: PERSON
    description: Chinese name in the cell or on the line after its label
    multiline: true
    trigger: '(?:姓[ ]*名|联系人|收[件货]人)[:：]?[ ]*(?:\r?$|[|<\t])'
    pattern: |
      (?:姓[ ]{0,8}名|联系人|收[件货]人) (?:[:：][ ]?\r?\n[ ]{0,8} | [:：]?[ ]{0,8}(?:\|[ ]{0,8}|</t[dh]>\s{0,40}<td[^<>]{0,80}>))
      (?!单位|班级|金额|时间|成绩|方式|关系|国籍|项目|数量)(?P<value>{{chinese_name}}) (?=[ ]{0,8}(?:[|<\r]|$))
    score: 0.7
    examples:
      match: [{text: "| 姓名 | 林小瑶 |", found: 林小瑶}, {text: "姓名：\n林小瑶\n电话：", found: 林小瑶}]
      no_match: ["| 姓名 | 单位 |", "姓名：\n性别："]

  - id: field.mail_name
    type: PERSON
    description: Name in front of an e-mail address in angle brackets
    trigger: '<[\w.+''-]+@'
    pattern: |
      (?: "(?!{{organisation}}")(?P<value>[A-Za-zÀ-ɏ][A-Za-zÀ-ɏ'’ ,.-]{1,60})"
        | (?<![\w'-]) (?!(?:From|To|Cc|Contact|Email|Ask|Dear|By|Copyright)[ ]|{{organisation}}[ ]<)
          (?P<value>{{capitalised}} {{more_capitalised}}{1,3})
        | (?<!{{han}})(?P<value>{{chinese_name}})"?
        | (?P<value>(?:=\?[\w-]{1,20}\?[BbQq]\?[^?\s]{1,200}\?=[ ]?){1,4}(?<![ ]))"? )
      [ ]?<[\w.+'-]{1,64}@
    score: 0.7
    examples:
      match:
        - {text: 'From: "Ruiz, Ana" <ana@fernway.org>', found: "Ruiz, Ana"}
        - {text: "Contact Ana Ruiz <ana@fernway.org>", found: Ana Ruiz}
        - {text: "From: =?UTF-8?B?5p6X55G2?= <lin@fernway.org>", found: "=?UTF-8?B?5p6X55G2?="}
      no_match: ["Fernway Support <help@fernway.org>"]

  - id: field.phone
    type: PHONE
    description: Phone number after a label
    labels: [phone, telephone, mobile, mob, cell, tel, fax, ph, msisdn, whatsapp, landline, my number, contact number, contact no,
             callback number, shouji, shoujihao, dianhua, lxdh, sjh, sjhm,
             电话, 電話, 手机, 手機, 座机, 固话, 传真, 傳真, 联系方式, 聯絡方式, 主叫, 被叫]
    pattern: '(?P<value>{{phone}}) (?:(?:"?,[ ]?"|[/、;；,，][ ]?)(?P<value>{{phone}}))*'
    spoken: '{{phone}}'
    score: 0.68
    examples:
      match:
        - {text: "phone=5035550119 request_id=8841027365", found: "5035550119"}
        - {text: 电话86390000找她, found: "86390000"}
        - {text: '"phones": ["555-0119", "555-0120"]', found: [555-0119, 555-0120]}
        - {text: "Tel: 06 39 98 12 34", found: "06 39 98 12 34"}
        - {text: "Tel. 601 234 567, Fax.: 601 234 568", found: ["601 234 567", "601 234 568"]}
        - {text: "tel 13800138000 200 OK", found: "13800138000"}
      no_match: ["hotel: 86390000", "phone_count=12345678", "mobile 2024-05-17", "手机5999元"]

  - id: field.email
    type: EMAIL
    description: E-mail address after a label, even an incomplete one
    labels: [email, e mail, mail, email address, email addr, mail address, youxiang, 邮箱, 郵箱, 电子邮件, 電子郵件, 电邮,
             電郵, 邮箱地址, 邮件地址]
    pattern: '[\w.+\u3400-\u9fff-]{1,64}[ ]?@[ ]?[\w-]{1,63}(?:\.[\w-]{1,63}){0,5}'
    score: 0.68
    examples:
      match: [{text: "email=ana@fernway", found: ana@fernway}, {text: 邮箱：林瑶@fernway.cn, found: 林瑶@fernway.cn}]
      no_match: ["email: required"]

  - id: field.cn_id
    type: CN_ID
    description: Resident ID after a label
    labels: [id card, identity card, resident id, sfz, sfzh, sfzhm, shenfenzheng, 身份证, 身份證, 公民身份]
    pattern: &cn_id '(?: \d{4}(?:[ -]\d{4}){3}[ -]?\d[\dXx] | \d{6}(?:[ -]?\d){8,12}?(?:[ -]?[\dXx]{1,4})? ) {{end}}'
    spoken: *cn_id
    score: 0.68
    examples:
      match: [{text: '"idCard":"110105194912310021"', found: "110105194912310021"}]
      no_match: [身份证18位]

  - id: field.id_number
    type: ID_NUMBER
    description: Number of any identity document after a label
    labels: [id number, id no, id num, national id, personal id, citizen id, identity number, id card,
             cert no, tax id, drivers license, "driver's license", driver license, driving licence, drivers licence,
             dl no, dl number, aadhaar, nric, cpf, tax file number, social insurance number,
             zjhm, 证件, 證件, 身份證, 身分證, 身分證字號, 身份證字號, 驾驶证, 驾照, 社保号, 社保卡, 医保卡, 军官证,
             残疾证, 居住证, 社保电脑号, 驾驶证档案, 永居证, 居留证, 居留證, 居留身份证, 澳门身份证, 澳門身份證, 統一證號]
    pattern: &document '\#?(?P<value>(?: \d{3,4}(?:[ .]\d{3,4}){2}(?:-\d\d)? {{end}} | {{code}} ) (?:[(（][\dA][)）]|(?<=\b\d{7})/\d\b)?)'
    spoken: *document
    score: 0.6
    examples:
      match: [{text: "Driver's license D000-1234-5678", found: D000-1234-5678}, {text: 证件号码：H0000123, found: H0000123},
              {text: Aadhaar 2341 0000 2346, found: 2341 0000 2346}]
      no_match: ["id number: unknown"]

  - id: field.ssn
    type: US_SSN
    description: Social Security number after a label
    labels: [ssn, social security]
    pattern: &nine '\d{3}[ .-]?\d\d[ .-]?\d{4} {{end}}'
    spoken: *nine
    score: 0.68
    examples:
      match: [{text: "social security number: 412670058", found: "412670058"}]
      no_match: ["ssn=1234"]

  - id: field.itin
    type: US_ITIN
    description: Taxpayer number after a label
    labels: [itin]
    pattern: *nine
    spoken: *nine
    score: 0.68
    examples:
      match: [{text: "ITIN 912700058", found: "912700058"}]
      no_match: [ITIN pending]

  - id: field.nino
    type: UK_NINO
    description: National Insurance number after a label
    labels: [nino, national insurance, ni number, ni no]
    pattern: &nino '[A-Za-z]{2}(?:[ -]?\d\d){3}(?:[ -]?[A-Da-d])? {{end}}'
    spoken: *nino
    score: 0.68
    examples:
      match: [{text: "NI number: qq 12 34 56 c", found: qq 12 34 56 c}]
      no_match: [El Nino 2023]

  - id: field.nhs
    type: UK_NHS
    description: NHS number after a label
    labels: [nhs]
    pattern: &nhs '\d{3}[ -]?\d{3}[ -]?\d{4} {{end}}'
    spoken: *nhs
    score: 0.72
    examples:
      match: [{text: "NHS no. 943 476 5918", found: 943 476 5918}]
      no_match: [NHS 111]

  - id: field.hk_id
    type: HK_ID
    description: Hong Kong identity card after a label
    labels: [hkid, 香港身份证, 香港身份證]
    pattern: *document
    spoken: *document
    score: 0.68
    examples:
      match: [{text: HKID A1234563, found: A1234563}]
      no_match: [HKID holders]

  - id: field.passport
    type: PASSPORT
    description: Passport number after a label
    labels: [passport, passport id, huzhao, 护照, 護照, 台胞证, 台胞證, 回乡证, 回鄉證, 港澳通行证, 大陆通行证, 内地通行证]
    pattern: '\#?(?P<value>{{code}})'
    spoken: '\#?(?!(?:19|20)\d\d-) (?P<value>{{code}})'
    score: 0.68
    examples:
      match: [{text: Passport No. C01X00T47 seen, found: C01X00T47}]
      no_match: [passport control, passport 2024-05-17]

  - id: field.bank_account
    type: BANK_CARD
    description: Card or bank account number after a label
    labels: [card number, card no, card num, credit card, debit card, bank card, cc number, cc num, bank account,
             account number, account no, acct, yhkh, 卡号, 卡號, 银行卡, 銀行卡, 信用卡, 储蓄卡, 借记卡, 工资卡, 银行账号,
             银行帐号, 银行账户, 收款账号, 收款账户, 銀行帳號]
    pattern: &account '(?!(?:19|20)\d\d-\d\d-) (?:\d{4}(?:[ -]\d{4,6}){1,4}(?:-\d{1,3}|(?<=\b6.{18})[ ]\d{3})?|\d{8,24}) {{number_end}}'
    spoken: *account
    against: [id, identity]
    score: 0.66
    examples:
      match: [{text: 卡号6222 0000 0000 0000 001余额, found: 6222 0000 0000 0000 001}]
      no_match: [信用卡2024年账单]

  - id: field.iban
    type: IBAN
    description: IBAN after a label
    labels: [iban]
    pattern: &iban '[A-Za-z]{2}\d\d(?:[A-Za-z0-9]{11,30}|(?:[ ][A-Z0-9]{4}){2,7}(?:[ ]\d{1,3})?(?<=\d.?)) {{end}}'
    spoken: *iban
    score: 0.68
    examples:
      match: [{text: "IBAN: GB00 WEST 1234 5698 7654 32", found: GB00 WEST 1234 5698 7654 32}]
      no_match: [IBAN format]

  - id: field.uscc
    type: CN_USCC
    description: Social credit code after a label
    labels: [uscc, social credit code, tyshxydm, 信用代码, 纳税人识别号, 税号]
    pattern: &uscc '[0-9ANY][0-9A-Za-z]{14,19} {{end}}'
    spoken: *uscc
    score: 0.68
    examples:
      match: [{text: 税号91350100M000100Y44, found: 91350100M000100Y44}]
      no_match: [信用代码18位]

  - id: field.plate
    type: LICENSE_PLATE
    description: Vehicle plate after a label
    labels: [license plate, licence plate, number plate, plate number, plate no, car plate, vehicle registration,
             chepai, cph, 车牌, 車牌]
    pattern: &plate '(?:{{province_sign}}[A-Za-z][ ·]?[A-Za-z0-9]{5,6}|[A-Z0-9]{2,4}[ -]?[A-Z0-9]{3,4})(?<=\d.{0,6}) {{end}}'
    spoken: *plate
    score: 0.68
    examples:
      match: [{text: number plate AB12 CDE, found: AB12 CDE}, {text: 车牌号是苏e7k29m, found: 苏e7k29m}]
      no_match: [license plate READER]

  - id: field.maybe_plate
    type: LICENSE_PLATE
    description: What looks like a vehicle plate, after a label that may also mean a dish
    labels: [plate, rego]
    vague: true
    pattern: &mixed_plate '(?:\d[A-Z]{3}\d{3}|[A-Z]{3}[ -]?\d{3,4}|[A-Z]{2}\d\d[ ]?[A-Z]{3}) {{end}}'
    spoken: *mixed_plate
    score: 0.55
    examples:
      match: [{text: "a blue van, plate 7ABC123", found: 7ABC123}]
      no_match: [plate 96, "plate: A01"]

  - id: field.ip
    type: IP
    description: IP address after a label, even one that looks like a version
    labels: [ip, ipv, ip address, ip addr, remote addr, x forwarded for, ip地址]
    pattern: &ip '(?!0\.0\.0\.0) \d{1,3}(?:\.\d{1,3}){3} (?!\d)'
    spoken: *ip
    score: 0.68
    examples:
      match: [{text: 来源IP117.136.42.9, found: 117.136.42.9}]
      no_match: [zip 1.2.3.4]

  - id: field.mac
    type: MAC
    description: Hardware address after a label
    labels: [mac, mac address, mac addr, bssid, mac地址]
    pattern: &mac '[0-9A-Fa-f]{2}(?:[:.-]?[0-9A-Fa-f]{2}){5} {{end}}'
    spoken: *mac
    score: 0.68
    examples:
      match: [{text: mac=3c22fb0041d7, found: 3c22fb0041d7}]
      no_match: [Mac OS X 10_15_7]

  - id: field.birth_date
    type: BIRTH_DATE
    description: Birth date after a label
    labels: [dob, d o b, d.o.b., date of birth, birth date, birthday, birth, born, bday, shengri, csrq,
             生日, 出生, 出生日期, 出生年月, 出生年月日, 出生时间]
    pattern: '(?P<value>{{date}}) | (?:datetime\.)?date(?:time)?\((?P<value>\d{4},[ ]\d\d?,[ ]\d\d?)'
    spoken: '(?:on[ ]|s[ ]|/(?i:age):[ ]?)?(?P<value>{{date}})'
    score: 0.7
    examples:
      match:
        - {text: "DOB 03/22/1979, revised 01/15/2024", found: 03/22/1979}
        - {text: 出生日期：1986年7月14日, found: 1986年7月14日}
        - {text: "Date of birth (dd/mm): 22 Mar 1979", found: 22 Mar 1979}
        - {text: '"birthday":"1979-03-22T00:00"', found: "1979-03-22"}
        - {text: "'dob': datetime.date(1979, 3, 22)", found: "1979, 3, 22"}
      no_match: [birthday sale ends 2024-05-17]

  - id: field.account
    type: ACCOUNT
    description: User name or nickname after a label
    labels: [user name, login name, logon name, account name, screen name, nick name, login id, uname, gamertag,
             用户名, 用戶名, 登录名, 账号, 帐号, 帳號, 昵称, 暱稱, 网名, 微信名, 绰号, 外号]
    pattern: &user |2
        (?<=["'“])[^\s"'”\\,)+][^"'”\\]{0,40}(?=["'”])
      | \d{4}(?:[ ]\d{3,6}){1,4} {{number_end}}
      | (?<![ ]=[ ](?=[A-Za-z_.]+\b(?![@-])))
        (?:[\w@][\w.@\\+-]{1,63}+(?<![.\\]) (?![(\[=:]) | \w[\w.@-]{1,63}(?=\.(?:\s|$)) | {{han}}[\w\u3400-\u9fff]{1,15}+(?![:：]))
    spoken: |2
        (?<=[是为為号號名][ ]?|[ ]is[ ]) (?=[A-Za-z_.-]{0,30}\d|(?<![ ]))
        (?: \d{4}(?:[ ]\d{3,6}){1,4} {{number_end}} | [A-Za-z0-9][\w.@-]{3,40}(?<!\.) ) (?![位个])
      | (?<=[是为為号號名称][“「]) [^”」\r\n]{1,20} (?=[”」])
    validator: account
    score: 0.55
    examples:
      match:
        - {text: "username=ana.ruiz&n=1", found: ana.ruiz}
        - {text: 我的账号是linyao92, found: linyao92}
        - {text: '"nickName":"瑶 瑶"', found: 瑶 瑶}
        - {text: 网名“青桐小鹿”，账号：1901 0000 0920 456, found: [青桐小鹿, 1901 0000 0920 456]}
      no_match: ["username=root", "username = args.user", "username: string", "用户名：不能为空"]

  - id: field.maybe_account
    type: ACCOUNT
    description: What looks like a user name, after a label that may also mean something else
    labels: [user, login, account]
    vague: true
    pattern: |
      (?<![ ]=[ ]|\w:\w{4,7}:) (?!(?<=:[ ])[A-Za-z]+(?:[ ,]|\.(?!\w)))
      [A-Za-z][\w.-]{1,31}+ (?<!\.) (?![(\[=:@/])
      (?<!:(?:{{action}}|email|profile|info|follow|all|[a-z]{1,12}_(?:read|write|edit|admin)))  # a permission or a scope
    validator: account
    score: 0.5
    examples:
      match: [{text: "level=info user=aruiz ok", found: aruiz}, {text: "account:lin_yao locked", found: lin_yao}]
      no_match: ["user=10482", "user=postgres", "User: what is this?", "user=request.user", "system:user:list",
                 "needs user:add or account:read", "scope user:profile_read"]

  - id: field.postcode
    type: POSTCODE
    description: Postcode after a label
    labels: [zip, zip code, post code, postal code, youbian, 邮编, 邮政编码, 郵編, 郵遞區號]
    pattern: &postcode '(?:\d{5}(?:-\d{4}|\d)?|[A-Z]{1,2}\d[A-Z\d]?[ ]?\d[A-Z]{2}|[A-Z]\d[A-Z][ ]?\d[A-Z]\d) {{end}}'
    spoken: '(?<![Zz]ip[ ]) (?:\d{5}(?:-\d{4}|\d)?|[A-Z]{1,2}\d[A-Z\d]?[ ]?\d[A-Z]{2}) {{end}}'
    score: 0.55
    examples:
      match: [{text: 邮编：310000, found: "310000"}, {text: my postcode is SW9 0ZZ, found: SW9 0ZZ}]
      no_match: [GET /logs.zip 20480]

  - id: field.device
    type: DEVICE_ID
    description: Device identifier after a label
    labels: [imei, imsi, iccid, meid, idfa, idfv, oaid, udid, android id, advertising id, device id, vin,
             设备号, 设备ID, 车架号]
    pattern: &device '(?=[A-Za-z-]{0,20}\d) [A-Za-z0-9][A-Za-z0-9-]{11,63} {{end}}'
    spoken: '(?=[A-Za-z-]{0,20}\d) [A-Za-z0-9][A-Za-z0-9-]{11,63} {{end}}'
    score: 0.6
    examples:
      match: [{text: IMEI 490154203237518, found: "490154203237518"}]
      no_match: [device_id=3]

  - id: field.record
    type: RECORD_ID
    description: Medical, student, staff or insurance number after a label
    labels: [mrn, medical record, patient number, student number, student no, employee number, employee no,
             policy number, policy no, medicare, medicaid, mbi, insurance id, insurance number, npi, dea number,
             病历号, 病案号, 住院号, 门诊号, 学号, 學號, 工号, 准考证, 保单号]
    pattern: &record '\#?(?P<value>{{code}} (?:(?<=\b\w{5,6})[ ]\d{4,6}\b(?![/.:-]\d))?)'
    spoken: *record
    score: 0.6
    examples:
      match: [{text: "MRN: 00482910", found: "00482910"}, {text: 学号2021000105的同学, found: "2021000105"},
              {text: 学号及姓名：2021000105, found: "2021000105"}]
      no_match: [medical record review]

  - id: field.maybe_record
    type: RECORD_ID
    description: What looks like the number on a card, after a label that may also mean a row's key
    labels: [member id, subscriber id, patient id, student id, dl, dea, encounter, csn]
    vague: true
    pattern: &printed '(?<=[ \#]) (?:[A-Z]{1,3}|(?<=(?:\#:?|CSN:?)[ ]?))\d{7,12} {{end}}'
    spoken: *printed
    score: 0.55
    examples:
      match: [{text: "Member ID: XJH880004455, DL# D0004567", found: [XJH880004455, D0004567]}]
      no_match: [member_id=10482, "member id: 88210445"]
