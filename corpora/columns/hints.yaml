# Names that may mean a type, or may not. A hint only makes a guess; the scorer then weighs the values and the rest.
# The key finishes the sentence "its name may mean ...". Train again after adding or renaming one.
#   endings         the name ends in one of these. Spaces, case and plurals do not count.
#   spelling        or this pattern is found in its words, in lower case and joined by spaces
#   near            one of these stands in the table's name or in a neighbour's
#   near_values     or one of these is among a neighbour's first values
#   values          half of the values match this pattern
#   among_people    it counts only in rows that hold people
#   overrules_name  this type comes before the one that the name has by itself

the day or month of a birth:
  type: BIRTH_DAY
  endings: [birth day, birth month, day of birth, month of birth, birth date day, birth date month, birthday day,
            birthday month, date of birth day, date of birth month, dob day, dob month, dob dd, dob mm, birth dd,
            birth mm, bday, bmonth, born day, born month, 出生月, 出生月份, 出生日]
  values: '(?i)[0-3]?\d(\.0)?[月日]?|(jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]*'
  overrules_name: true

a part of a name:
  type: PERSON
  endings: &name_parts [first, last, middle, given, family, fn, ln, mi]
  near: *name_parts
  values: '\D+'
  overrules_name: true

a person's name:
  type: PERSON
  spelling: '((^| )[a-z]{0,3}[flm]|(first|last|fast|frist|sur|full|real|true|mid|middle) ?)(name|nm|nme|nam)$|xingming|^xing$|^ming$'

a person:
  type: PERSON
  spelling: '(?<=[a-z])(user|person|ren|man|(ed|te|dd|it|fy|se)by|(?<!lai|xue|ong|huo|dan|hua|iao)(?<![yz]i)yuan)(s|list|name)?$|(rec[ei]+ver|member|user|author) ?list$|^p(in|ing)yin$'
  values: '[^\W\d_][\w .,;、，；-]{1,39}(?<![\d])'

a password:
  type: SECRET
  endings: [pass, pw, hash, clave, pin]
  spelling: 'pas+w|passcode|pwd|pswd|pass$|mima|^([a-z] ?)?mm$|(security|secret) ?(ans|answer)'
  overrules_name: true

the answer to a security question:
  type: SECRET
  endings: [answer, ans, da an, 答案]
  near: [password, passwd, pass, pwd, mi ma, 密码]

a secret key:
  type: SECRET
  endings: [sk, ak, as, secret, key, secret id, key id]
  near: [ak, sk, access key, access id, app id, app key, client id, api key, secret, secret id, bucket, mch id]
  values: '\S{12,}'

a token:
  type: SECRET
  spelling: '(secret|token|apikey|appkey|accesskey|privatekey|(random|reset|verify|remember|confirm|auth|access|api|app|private|sign|pay|mch|aes|map|pass|licen[cs]e) ?(hash|key|string))s?$'
  values: '\S{6,}'

the key of a stored session:
  type: SECRET
  endings: [id, key, sid, sessid, sesskey, session]
  near: [session, sess, sid, session data]
  values: '[^\s/]{20,}'

an account at a sign-in provider:
  type: ACCOUNT
  spelling: '^((provider|social|oauth|extern|external|third|platform|remote) )?(uid|uuid|sub|subject|identifier)$'
  endings: [provider id, provider key, provider user id, provider account id,
            external id, extern id, ext id, social id, social user id, oauth id, oauth user id, third id, third user id,
            third party id, platform id, platform user id, remote id, identity id, open id, account id, auth id,
            subject id]
  near: [provider, idp, oauth, oidc, sso, social auth, social account, identity type, third party, third account]
  near_values: [google, google_oauth2, google-oauth2, github, gitlab, gitee, facebook, twitter, microsoft, discord,
                linkedin, weixin, wechat, wx, qq, weibo, dingtalk, feishu, auth0, okta]
  values: '(?![\da-f]{32}$|(?i:google|github|gitlab|facebook|twitter|microsoft|apple|weixin|wechat|weibo)$)\S{5,}'

a login:
  type: ACCOUNT
  endings: [user id, uid, login id, admin id, usr, unm]
  spelling: 'user ?n[a-z]{0,3}$|uname|login ?n[a-z]{0,3}$|nick|zhanghao'
  values: '[A-Za-z][a-z.]{1,20}\d{0,4}|[a-z]+\d[a-z]+'

a person's own site:
  type: ACCOUNT
  endings: [website, web site, homepage, blog, 个人主页, 个人网站]
  values: '\S+\.[a-z]{2,}(/\S*)?'

a phone number:
  type: PHONE
  endings: [contact, lian xi, contact info, contact information, contact detail, reach you, contact you, 联系, 联络]
  spelling: 'co?nt[ae]?ct(?! ?(time|date|at$))|(^| )(con|alt|alternate|emergency|office|home|res|call|sms|parent|guardian|father|mother) ?(no|num|number)$|phone|mobile|mob(?![a-z])|(^| )[a-z]?(tel|phn|fax)|tel$|(^| )((ph|cell|hp|wa) ?(no|num|number)?|[mcp] ?(no|num|number))$|dianhua|shouji|lianxi|whatsapp|landline'
  values: '(?!\d{4}-\d\d-|-?\d+\.\d+$)\D{0,3}(\d[ .()-]{0,2}){5,15}(\D.*)?'
  overrules_name: true

an address:
  type: ADDRESS
  spelling: 'add?res|addr|(?<![a-z]{5})add$|dizhi|zhuzhi|^(suite|building|house)$'

a line of an address:
  type: ADDRESS
  endings: [line, lines, ln, line one, line two, line three]
  near: [zip, zipcode, postcode, postal, city, town]
  values: '.*[^\W\d].*'

a postcode:
  type: POSTCODE
  spelling: 'pin ?(code)?$|^(plz|cep|cp)$|zip|postal|youbian'
  near: [address, addr, add, street, city, town, state, district]
  values: '(?=.*\d)[\w -]{3,10}'
  overrules_name: true

a birth date:
  type: BIRTH_DATE
  spelling: 'birth|brith|(^| )[a-z]?dob|bday|shengri|chusheng'
  values: '.*\d.*[-/. 年].*\d.*|\d{8}'

a bank account:
  type: BANK_CARD
  endings: [account, acct, acc, 账号, 帐号, 账户]
  near: [routing, aba, sort code, bsb, bic, swift, iban, ifsc, bank, 开户行, 银行, 户名]
  values: '(?=(\D*\d){5})[A-Z\d][A-Z\d ./-]{5,24}'
  overrules_name: true

an insurance number:
  type: RECORD_ID
  endings: [member id, policy id, beneficiary id, insured id, medicare id, medicaid id]
  near: [patient, diagnosis, insurance, insurer, payer, claim, copay, deductible, coverage, eligibility, health plan,
         npi, mrn, icd, cpt, rx, medicare, medicaid]
  values: '(?=(\D*\d){5})[A-Z\d][A-Z\d ./-]{5,24}'
  overrules_name: true

a social security number:
  type: ID_NUMBER
  spelling: '(^| )(ss|soc|social|soc ?sec|s s|s s n|ssnum|ssno|ssid)( ?(no|num|nbr|number))?$'
  values: '\d{3}[ -]?\d\d[ -]?\d{4}'
  among_people: true

an identity number:
  type: ID_NUMBER
  spelling: 'aadh?a?ar|passport|(id|identity) ?(card|no|num|number)|card ?id|identity$|sfz|shenfenzheng|zhengjian|licen[cs]e|national|citizen|pers ?id|^(a|alien) (no|number)$'
  values: '(?=(\D*\d){4})[\w -]{4,24}'

a card number:
  type: BANK_CARD
  spelling: 'card ?(no|num|number|id|code)?$|kahao|bank$|yinhang'
  values: '[\d *-]{4,}'

a student's or an employee's number:
  type: RECORD_ID
  spelling: '^(sno|usn|identifier)$|(stu|student|reg|registration|roll|enroll?|employee|staff|matric) ?(no|num|number)$'
  values: '(?=.*\d)\S{4,}'

a number plate:
  type: LICENSE_PLATE
  spelling: '(?<!tem)plate( ?(n|id|$))|chepai|(^v|veh|vehicle|car|bus|truck|bike|cab|taxi) ?((reg|registration|licen[cs]e) ?)?(no|num|number|reg|registration)$'
  values: '(?=.*\d)(?=.*[^\d.]).{4,12}'
