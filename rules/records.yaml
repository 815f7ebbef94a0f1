# Codes that the words around them give to a person or to a case. What they give to an order, a product or a
# version stays, and so does a key such as `member_id=10482`, on which data is joined. Every example is invented.
version: 1
flags: ax
define:
  person: |
    patient|pt|member|subscriber|beneficiary|insured|student|pupil|candidate|employee|staff|personnel|customer|client
    |voter|citizen|resident|taxpayer|veteran|inmate|prisoner|offender|alien|applicant|donor|participant|subject|tenant
    |driver|passenger|guest|borrower|claimant|holder|policyholder|personal|flyer|flier|officer|nurse|physician
  paper: |
    insurance|ins\.?|insurer|policy|plan|hmo|ppo|coverage|medical|health|healthcare|hospital|chart|records?|rec\.?|admission
    |encounter|accession|prescription|rx|matriculation|enroll?ment|roll|payroll|badge|membership|loyalty|rewards|account
    |acct\.?|pension|benefits?|visa|permit|licen[cs]e|lic\.?|registration|case|claim|application|docket|complaint|appeal
    |loan|mortgage|identification|identity|library[ ]card|pager|beeper|medicare|medicaid
  nationality: |
    [a-z]{2,12}(?:ian|ican|ese)|thai|israeli|pakistani|korean|french|dutch|swiss|german|greek|spanish|polish|turkish|swedish
    |danish|finnish|irish|british|saudi|czech|national|government
  numbered_paper: 'file|certificate|cert\.?|group|visit|matter|unit|record'
  head: 'i\.?d\.?|identifier|number|num\.?|nbr|no\.?|nr\.?|n[°º]|ref\.?|reference|\#'
  other_word: '(?!{{thing}}s?\b)[a-z]{2,16}'
  foreign_label: |
    (?i:(?:kunden|mitglieds|personal|matrikel|patienten|versicherten|klant)-?n(?:ummer|r\.?) | aktenzeichen
      | n(?:um[ée]ro|úmero|[°º])[ ](?:de[ ]|d['’])?(?:cliente?|dossier|adhérent|patient|paciente|expediente|socio|póliza|empleado) )
    | (?:会員|顧客|社員|学籍|患者)番号 | (?:회원|고객|사원|환자)[ ]?번호
  chinese_owner: |
    患者|病人|就诊|诊疗|病历|病歷|住院|门诊|医保|健保|社保|社会保障|公积金|养老金?|会员|會員|客户|客戶|员工|員工|职工|人员|学生|学员|学籍|考生
    |报名|档案|案件|立案|受理|申请|申請|理赔|报案|保单|保單|个人|個人|司机|骑手|业主|读者|低保|处方|体检|我的用户|用户(?!ID|id|编码)

rules:
  - id: field.record.owned
    type: RECORD_ID
    description: Code that the words before it give to a person or a case
    trigger: '[a-z.A-Z][ ] (?: (?i:{{head}}|code) {{announces}} | \#[A-Z0-9/-]*\d{3} )'
    pattern: |
      (?<![\w.-]|(?i:test|use|edge)[ ])
      (?i: (?:{{person}}|{{paper}}) (?:['’]s)? (?:[ ]{{other_word}})? [ ]{{head}} | {{person}}[ ]code | {{nationality}}[ ]id(?:[ ](?:card|number|no\.?))?
         | {{numbered_paper}}[ ](?:number|no\.?|\#) | (?:my|his|her|your|their)(?:[ ]{{other_word}}){0,3}[ ]{{head}} )
      {{is}} (?P<value>{{printed_code}}) (?:(?:,|,?[ ]and)[ ](?P<value>(?=\S*[A-Z/]){{printed_code}}))*
    score: 0.55
    examples:
      match:
        - {text: "Health Plan ID: HPI-123456, seen today", found: HPI-123456}
        - {text: "(insurance policy no. #QX-88210445)", found: QX-88210445}
        - {text: my climbing gym number is 4821 3377, found: 4821 3377}
        - {text: Case No. 2019-CR-004512., found: 2019-CR-004512}
        - {text: "Member ID: 88210445", found: "88210445"}
        - {text: "Patient #4482910 was seen", found: "4482910"}
      no_match:
        - my order number is 48213377
        - "customer order number: 48213377"
        - member_id=88210445, test case number 48213
        - Patient no. 2024-05-17

  - id: field.record.bare
    type: RECORD_ID
    description: Code right after the name of a person's paper, with no word for a number
    trigger: |
      (?i:policy|licen[cs]e|claim|case|acc(?:oun)?t|chart|badge|[ ]plan|insurance|records?|rec|hmo|docket|mrn|e[mh]r|hicn|medicare
         |pager|beeper|pg) {{announces}}
    pattern: |
      (?<![\w.-]|(?i:test|use|edge)[ ])
      (?: (?i:policy|licen[cs]e|claim|case|account|acct\.?|plan|insurance|records?|hmo|docket)
          (?: [ ]?\#{{is}} | {{is}} (?=[A-Z]{1,6}-?\d{4}|\d{2,4}-[A-Z]{1,4}-\d) )
        | (?i:chart|badge|mrn|med\.?[ ]?rec\.?|e[mh]r|hicn|medicare) {{is}} )
      (?P<value>{{printed_code}})
      | \b(?i:pager|beeper|pg(?=[ .]{0,2}\#?\d{5})) (?:[ ](?i:number|no\.?))? {{is}} (?P<value>\d{4,7}|\d{1,3}-\d{4}) {{number_end}}
    score: 0.55
    examples:
      match:
        - {text: "License D1234567, MRN: #SF-123456", found: [D1234567, SF-123456]}
        - {text: "MedRec# 4482910, pager #4821", found: ["4482910", "4821"]}
      no_match: ["License GPL-3.0", "case 48213: return", "test case TC-48213", insurance 250000]

  - id: field.record.id
    type: RECORD_ID
    description: Code after the word ID alone, near a word about a person
    trigger: '(?:^|[ (])ID {{announces}}'
    pattern: '(?<![\w-]) ID {{is}} (?P<value>{{printed_code}})'
    score: 0.3
    context: [patient, pt, mr, mrs, ms, dr, dob, born, aged, year old, admitted, seen, treated, diagnosed, hospital, clinic,
              student, employee, my, his, her, 姓名]
    against: ["{{other_numbers}}", process, thread, session, event, error, device]
    examples:
      match: [{text: "seen by Dr Ruiz (ID: 4482910)", found: "4482910"}]
      no_match: ["Process ID 48213 exited", "her order ID: 4482910"]

  - id: field.record.prefixed
    type: RECORD_ID
    description: Code in a sentence that says by its own prefix whose it is
    trigger: '[ (\#-](?:MRN|DL|LIC|SSN|POL|INS|PAT|PT|MEM|CLM|CASE)-?\d{4}'
    pattern: '(?<=[a-z][,:]?[ ][(\#]?) (?:[A-Z]{2}-)?(?:MRN|DL|LIC|SSN|POL|INS|PAT|PT|MEM|CLM|CASE)-?\d{4,12}(?:-\d{1,8})? (?![\w-]|\.\w)'
    against: "{{other_numbers}}"
    score: 0.5
    examples:
      match: [{text: "the scan of MRN-4482910 and of OR-DL-482133", found: [MRN-4482910, OR-DL-482133]}]
      no_match: [fixed in PROJ-48213, see part DL-4821]

  - id: field.record.case
    type: RECORD_ID
    description: Number of a case before a court, known by its form
    trigger: '(?i:nos?\.?|n[°º]|applications?)[ \xa0]?\(?\d+/\d\d | \d:\d\d-[A-Za-z]{2,3}-\d | \d{4}[)）〕\]]{{han}}'
    pattern: |2
        (?<!(?i:law|act|decree|regulation|directive|resolution|recommendation|circular|ordinance|order|invoice|quote|po
               |[(]E[EUC]{1,2}[)]|gazette|bulletin|issue|model|part)s?,?[ ][(]?|[A-Za-z])
        (?i:nos?\.?|n[°º]|applications?)[ \xa0]?\(?(?P<value>\d{3,6}/\d\d(?:\d\d)?)
        (?:(?:[,;]|,?[ ](?:and|to|&))[ ](?P<value>\d{3,6}/\d\d(?:\d\d)?))* (?![\d/])
      | {{start}} (?P<value>\d{1,2}:\d\d-(?i:cv|cr|bk|mj|mc|md|ap)-\d{3,6}(?:-[A-Z]{2,4}){0,2}) {{end}}
      | (?P<value>[(（〔\[](?:19|20)\d\d[)）〕\]] {{han}}{1,6}\d{0,4}{{han}}{0,3}?[民刑行执赔破知]{{han}}{0,4}第?\d{1,6}号)
    score: 0.6
    examples:
      match:
        - {text: "applications (nos. 41822/07, 3391/08 and 512/09)", found: [41822/07, 3391/08, 512/09]}
        - {text: "filed as 1:19-cv-04821-ABC", found: "1:19-cv-04821-ABC"}
        - {text: 案号（2021）浙0106民初4821号已立案, found: （2021）浙0106民初4821号}
      no_match: [Law no. 3713/91, Regulation (EC) No 1049/2001, "（2021）财政部第12号"]

  - id: field.record.foreign
    type: RECORD_ID
    description: Number of a customer, a member or a case, after its label in another language
    trigger: '{{foreign_label}}'
    pattern: '{{foreign_label}} (?:[ ](?:ist|lautet|est|es|è)(?:[ ](?:le|el))?|[は는은])? {{is}} (?P<value>{{printed_code}})'
    score: 0.55
    examples:
      match:
        - {text: "Kundennummer: 4482133, n° de dossier AB-48213", found: ["4482133", AB-48213]}
        - {text: 会員番号は4482133です, found: "4482133"}
      no_match: ["Bestellnummer: 4482133"]

  - id: field.record.chinese
    type: RECORD_ID
    description: Code that the Chinese words before it give to a person or a case
    trigger: '(?:{{chinese_owner}}[卡证證]?[编編]?(?:[号號码碼]|ID)|案[号號]|[户戶]|支付宝|[^份][证證][编字]?[号號]) [号號码碼ID 是为為:：=\#]* [A-Za-z_-]*\d{3}'
    pattern: |
      (?: {{chinese_owner}} [卡证證]? (?:编号|編號|编码|号码|號碼|[号號]|ID) | 案[号號] | [账帐帳賬][户戶](?:号码|[号號]|ID)? | 户号 | 支付宝(?=[是为：:])
        | {{han}}(?<![份可凭憑验驗认認保论格印查求考取见公票单])[证證](?:号码|號碼|编号|字號|[号號]) )
      [ ]?[是为為]?[:：=]?[ ]{0,2}\#?
      (?P<value>(?![A-Za-z_-]{0,20}\d{1,4}(?![\w-])(?<!\w{8})) (?=[A-Za-z_-]{0,20}\d{3}) {{no_date}} [A-Za-z0-9][\w-]{4,39}+) (?![.@]\w|[万亿个条笔])
      {{number_end}}
    against: "{{other_numbers}}"
    score: 0.52
    examples:
      match:
        - {text: 支付宝账户：2088000011112222，退款35.80元, found: "2088000011112222"}
        - {text: 会员编号是VIP004821，教师资格已审, found: VIP004821}
        - {text: 护士证号 202133004821, found: "202133004821"}
      no_match: [账户50000元, 许可证号JY1110500482, 用户ID：10482913, 申请号2024-05-17]
