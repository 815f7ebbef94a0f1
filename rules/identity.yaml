# Numbers that states issue, and birth dates. Every example is invented or a published specimen.
version: 1
flags: ax
define:
  province: '1[1-5]|2[1-3]|3[1-7]|4[1-6]|5[0-4]|6[1-5]|71|8[1-3]'
  month_and_day: '(?:0[1-9]|1[0-2])[ -]?(?:0[1-9]|[12]\d|3[01])'
  id_words: 身份证 | 身份證 | 身分證 | 证件 | 證件 | 身份号 | 实名 | id card | id number | identity | sfz
  ssn_words: ssn | ss | social security | soc sec | itin | tin | taxpayer | tax id | 社安 | 社会安全
  not_base64: '(?<![A-Za-z0-9+/]{16}) (?![A-Za-z0-9+/]{32})'
  # Up to three words, as in "Mi DNI es el", or what a form or JSON puts after a label.
  leads_to_number: |
    (?:["'.:：=>\#№°º*)（） -]{0,6} (?:(?i:number|num|no|nr|n[°º]|nummer|num[ée]ro|número|card|id|is|ist|lautet|est|es|è|é|to|er|är|on|je|este|el|le|o
                                     |de|del|do|cliente|client|номер|мой)(?![A-Za-z])|[は는은이가の]|คือ)){0,3}?
    ["'.:：=>\#№°º*)（） –—-]{0,6}
  # After a long group, only check digits can follow.
  national_number: |
    {{no_date}} (?=(?:[A-Za-z ./+-]{0,7}\d){4}) (?:[A-Z]{1,4}[ -]){0,2} (?=[A-Za-z]{0,6}\d)
    (?> [A-Za-z0-9]+ (?:[./+-][A-Za-z0-9]+)* )
    (?> [ ] (?:(?<![\w./-]{8}.)|(?=\w{1,3}\b)) (?:[A-Z]{0,3}\d[A-Z0-9]*|[B-HJ-NP-TV-Z](?![ ][a-z]|['’])) (?:[./-][A-Z0-9]+)* (?![A-Za-zÀ-ӿ]|[:,]\d) ){0,7}
    (?<=(?:\w[ ./+-]?){6}) (?:[ ]-[ ]\d{3}\b)?

rules:
  - id: cn.id
    type: CN_ID
    description: Resident ID or a foreigner's permanent residence number, 18 characters
    pattern: |
      (?<![0-9]) (?<![0-9]\.|[0-9][A-Za-z]{1,6})
      (?:{{province}}\d|9{{province}})[ -]?\d{3}[ -]?(?:19|20)\d\d[ -]?{{month_and_day}}[ -]?\d{3}[ -]?[\dXx] (?![A-Za-z]{1,6}[0-9]) (?![0-9])
    validator: cn_id
    score: 0.9
    against: "{{other_numbers}}"
    examples:
      match:
        - {text: 号码为11010519491231002X已核验, found: 11010519491231002X}
        - 110105 19491231 002x
        - "911124198108030024"
      no_match:
        - {text: "110105194912310021", why: wrong check digit}
        - {text: "11010519490231002X", why: no such day}

  - id: cn.id.grouped
    type: CN_ID
    description: Resident ID in groups of four
    pattern: '{{number_start}} {{province}}\d\d(?:[ -]\d{4}){3}[ -]?\d[\dXx] {{end}}'
    validator: cn_id
    score: 0.9
    examples:
      match: [1101 0519 4912 3100 2X]
      no_match: [1101 0519 4912 3100 21]

  - id: cn.id.mistyped
    type: CN_ID
    description: Resident ID with a wrong check digit, near a word about IDs
    pattern: '{{number_start}} {{province}}\d{4}(?:19|20)\d\d{{month_and_day}}\d{3}[\dXx] {{end}}'
    score: 0.4
    context: "{{id_words}}"
    against: "{{other_numbers}}"
    examples:
      match: [{text: 身份证好像填成了110105194912310021, found: "110105194912310021"}]
      no_match: ["110105194912310021"]

  - id: cn.id.old
    type: CN_ID
    description: Resident ID, 15 digits
    pattern: '{{number_start}} {{province}}[0-4]\d[0-2]\d[ -]?[2-9]\d{{month_and_day}}[ -]?\d{3} {{number_end}}'
    validator: cn_id
    score: 0.55
    context: "{{id_words}}"
    against: "{{other_numbers}}"
    examples:
      match: ["110105491231002"]
      no_match: ["110105491331002", "单号110105491231002"]

  - id: cn.residence.old
    type: ID_NUMBER
    description: Older permanent residence number, or a Macau identity card, near a word about IDs
    pattern: '{{start}} (?: [A-Z]{3}{{province}}\d{4}{{month_and_day}}\d\d {{end}} | [157]\d{6}[(（]\d[)）] )'
    score: 0.4
    context: ["{{id_words}}", 永居, 居留, 号码, 澳门, 澳門, macau, macao, residence]
    examples:
      match: [{text: 旧卡号码是CAN110081080310, found: CAN110081080310}, {text: Macau resident 1234567(8), found: 1234567(8)}]
      no_match: [CAN110081080310]

  - id: hk.id
    type: HK_ID
    description: Hong Kong identity card
    pattern: '{{start}} [A-Za-z]{1,2}[ ]?\d{6}[ ]?[(（][\dAa][)）]'
    validator: hk_id
    score: 0.9
    examples:
      match: [A123456(3), "A123456（3）"]
      no_match: [A123456(4)]

  - id: tw.id
    type: TW_ID
    description: Taiwan ID or resident certificate
    pattern: '{{start}} [A-Z][1289]\d{8} {{end}}'
    validator: tw_id
    score: 0.7
    context: "{{id_words}}"
    against: "{{other_numbers}}"
    examples:
      match: [A123456789]
      no_match: [A123456788, 订单A123456789]

  - id: passport
    type: PASSPORT
    description: Passport or travel permit number, near a word that says so
    pattern: '{{number_start}} (?:[A-Z]{1,2}\d{6,8}|[A-Z]\d{10}|\d{9}|\d\d[A-Z]{2}\d{5}) {{number_end}}'
    score: 0.35
    context: [passport, 护照, 護照, 通行证, 通行證, 回乡证, 台胞证]
    against: "{{other_numbers}}"
    examples:
      match: [{text: 护照丢了，号码EJ0000105, found: EJ0000105}, {text: X4820000 is her passport, found: X4820000}]
      no_match: [EJ0000105, 护照和航班CA1831]

  - id: cn.plate
    type: LICENSE_PLATE
    description: Mainland vehicle plate, new-energy ones included
    pattern: |
      {{province_sign}} [A-HJ-NP-Z][ ·•.-]?
      (?: [A-HJ-NP-Z0-9]{5} | [A-HJK][A-HJ-NP-Z0-9]\d{4} | \d{5}[A-HJK] | [A-HJ-NP-Z0-9]{4}[挂学警港澳] )
      (?<=\d.{0,4}) (?<![更最全重刷创]新.{6,8}) {{end}}
    score: 0.7
    context: [车, 牌, plate]
    examples:
      match: [{text: 车牌苏E7K29M的车主, found: 苏E7K29M}, 京A·D12345, 粤B1234挂]
      no_match: [阿里云SERVER, 更新A12345]

  - id: cn.uscc
    type: CN_USCC
    description: Unified social credit code
    pattern: '{{number_start}} (?:[159NY]|[2-8A](?=\d{7,16}[A-Z]))[1-59][1-8]\d{5}[0-9A-HJ-NP-RTUWXY]{10} {{end}}'
    validator: cn_uscc
    score: 0.7
    context: [信用代码, 税号, 纳税人, 营业执照, uscc]
    against: "{{other_numbers}}"
    examples:
      match: [91350100M000100Y43]
      no_match: [91350100M000100Y44]

  - id: us.ssn
    type: US_SSN
    description: Social Security number with dashes
    pattern: |
      {{number_start}} (?<![0-9]-) (?!000|666)[0-8]\d\d-(?!00)\d\d-(?!0000)\d{4} (?!-\d) {{number_end}}
    score: 0.7
    context: "{{ssn_words}}"
    against: "{{other_numbers}}"
    examples:
      match: [412-67-0058]
      no_match: [000-67-0058, 1-412-67-0058, SKU 412-67-0058]

  - id: us.ssn.bare
    type: US_SSN
    description: Social Security number with spaces or nothing, near a word that says so
    pattern: '{{number_start}} \d{3}[ .]?\d\d[ .]?\d{4} {{number_end}}'
    score: 0.35
    context: "{{ssn_words}}"
    against: "{{other_numbers}}"
    examples:
      match: [{text: The SSN on file reads 412 67 0058, found: 412 67 0058}]
      no_match: ["412670058"]

  - id: id.last_digits
    type: ID_NUMBER
    description: The last digits of an SSN or a resident ID, which call centres take as proof
    trigger: '(?i:last[ ]?(?:4|four)|ssn[ ]end|social[ ]end) | 身份证.{0,3}[后末尾]'
    pattern: |
      (?: (?i:last[ ]?(?:4|four)[a-z ]{0,20}?(?:ssn|social(?:[ ]security)?) | ssn[ ]last[ ]?(?:4|four) | (?:ssn|social)[ ]end(?:s|ing))[a-z :=]{1,16}
        | 身份证.{0,3}(?:[后末][46四六]位|尾号)[是为：: ]{0,2} )
      (?P<value>\d{3}(?:\d\d)?[\dXx]) {{end}}
    score: 0.6
    examples:
      match: [{text: last 4 of my SSN is 0058, found: "0058"}, {text: 身份证后六位31002X, found: 31002X}]
      no_match: [last 4 orders in 2024]

  - id: us.itin
    type: US_ITIN
    description: Individual taxpayer number
    pattern: |
      {{number_start}} (?<![0-9]-) 9\d\d-(?:5\d|6[0-5]|7\d|8[0-8]|9[0-24-9])-\d{4} (?!-\d) {{number_end}}
    score: 0.7
    context: "{{ssn_words}}"
    against: "{{other_numbers}}"
    examples:
      match: [912-70-0058]
      no_match: [912-12-0058]

  - id: uk.nino
    type: UK_NINO
    description: National Insurance number
    pattern: |
      {{start}} (?!BG|GB|NK|KN|TN|NT|ZZ)[A-CEGHJ-PR-TW-Z][A-CEGHJ-NPR-TW-Z](?:[ -]?\d\d){3}[ -]?[A-D] {{end}}
    score: 0.6
    context: [national insurance, nino, ni]
    against: "{{other_numbers}}"
    examples:
      match: [AB 12 34 56 C, AB123456C]
      no_match: [GB123456C, AB123456E]

  - id: uk.nhs
    type: UK_NHS
    description: NHS number, near a word that says so
    pattern: '{{number_start}} \d{3}[ -]?\d{3}[ -]?\d{4} {{number_end}}'
    validator: uk_nhs
    score: 0.45
    context: [nhs, patient, gp, hospital]
    against: "{{other_numbers}}"
    examples:
      match: [{text: Patient 943 476 5919 was seen, found: 943 476 5919}]
      no_match: [Patient 943 476 5918, 943 476 5919]

  - id: field.id_number.national
    type: ID_NUMBER
    description: Another country's identity or tax number, after its label in that country's language
    trigger: '{{national_trigger}} (?:nummer|(?i:n[or]|number|id))? (?:[^A-Za-z0-9]|\d{6})'
    pattern: |
      (?:(?<![A-Za-zÀ-ӿ])|(?<=[a-z]{3})(?=[A-Z])|(?=versicherungsn|identifikationsn)) {{not_base64}}
      (?!(?<=[0-9a-f]{2})[a-f]{4}\d|[a-f]{4}\d{1,8}+[a-f])  # cccd inside a digest
      {{national_label}} (?:nummer|[_ ]?(?i:n[or]|number|id))?
      (?![A-Za-zÀ-ӿ]) {{leads_to_number}} (?P<value>{{national_number}})
    against: "{{other_numbers}}"
    score: 0.67
    examples:
      match:
        - {text: "Mój PESEL to 84031204823.", found: "84031204823"}
        - {text: "N° de sécurité sociale : 2 84 03 69 123 456 07", found: 2 84 03 69 123 456 07}
        - {text: '{"codice_fiscale": "VRDLRA84C52F205K"}', found: VRDLRA84C52F205K}
        - {text: 주민등록번호는 840312-2345678입니다, found: 840312-2345678}
        - {text: マイナンバーは1234 5678 9012です, found: 1234 5678 9012}
        - {text: Voter ID TKL4820000, found: TKL4820000}
        - {text: "cccd 079203048271", found: "079203048271"}
      no_match: [PESEL since 1979, "BSN 2019-05-17", the seguridad social paid 125000 euros, 3d152cccd99e8f6ac82fa90dffe7603]

  - id: field.id_number.initials
    type: ID_NUMBER
    description: Another country's identity or tax number, after initials that are also a word
    trigger: '(?:^|[^A-Za-z]) {{national_initials}} (?:[ _](?i:number|no|nr|is|es|est|ist|to|id))* ["''\#:：=. -]+ (?:[A-Z]+[ -]?)?\d[\d./ -]{3}'
    pattern: |
      (?<![A-Za-zÀ-ӿ]) {{not_base64}} (?P<checked>{{national_initials}} (?:[ _](?i:number|no\.?|nr\.?|is|es|est|ist|to|id)){0,2} ["'\#:：=. -]{1,6}
      (?P<value>{{national_number}}))
    validator: national_initials
    score: 0.67
    examples:
      match:
        - {text: My PAN is ABCPE1234F., found: ABCPE1234F}
        - {text: "SIN: 046 454 286", found: 046 454 286}
      no_match: [RFC 7231, "run=123456785", "CI 1234567890"]

  - id: id.national
    type: ID_NUMBER
    description: Another country's identity number, where its layout and check digit leave no doubt
    pattern: |
      {{number_start}} (?<![0-9]-)
      (?: [A-Z]{6}\d\d[A-T]\d\d[A-Z]\d{3}[A-Z] | [A-Z]{4}\d{6}[HM][A-Z]{5}[0-9A-Z]\d  # Italy, Mexico
        | \d{3}\.\d{3}\.\d{3}-\d\d | \d\d?\.\d{3}\.\d{3}-[\dKk] | 756\.\d{4}\.\d{4}\.\d\d  # Brazil, Chile, Switzerland
        | \d\d[01]\d[0-3]\d-[1-8]\d{6} )  # Korea
      (?!-\d) {{number_end}}
    validator: national_number
    score: 0.7
    against: "{{other_numbers}}"
    examples:
      match: [111.444.777-35]
      no_match: [111.444.777-36]

  - id: birth_date.sentence
    type: BIRTH_DATE
    description: Date that a sentence gives as someone's birth
    trigger: '(?i:born)[ ] | 生[于於在] | [0-9日号號月a-z][ ]?出?生'
    pattern: |2
        \b(?i:born)[ ](?:(?:in|at)[ ][A-Z][A-Za-z ,.]{1,40}[ ])?(?:on[ ](?:the[ ])?|in[ ])?(?P<value>{{date}})
      | (?:出生[于於在]|生[于於])(?<![发發产產诞誕]生.)[ ]?(?P<value>{{date}})
      | (?<![0-9])(?P<value>{{date}})[ ]?(?:出生|生(?=[于於，,。；;）)\s]|$))
    score: 0.7
    examples:
      match:
        - {text: "born in Dayton, Ohio on March 3rd, 1980", found: "March 3rd, 1980"}
        - {text: 男，1986年7月14日出生, found: 1986年7月14日}
        - {text: 他生于1986.7.14, found: 1986.7.14}
      no_match: [2023年3月1日生效, 事故发生于2023年3月1日]
