# Cards and bank accounts. Every example is invented or a published test number.
version: 1
flags: ax
define:
  card_words: >-
    card | visa | mastercard | amex | discover | unionpay | debit | credit | pan | account | 卡 | 银联 | 账号 | 帐号 |
    账户 | 银行 | 汇款 | 转账
  card: 'card|visa|master[ ]?card|amex|express|discover|unionpay|debit|credit|account|acct|checking|savings'

rules:
  - id: bank_card
    type: BANK_CARD
    description: Payment card of a major network, UnionPay's 19 digits included
    pattern: |
      {{number_start}} (?<![0-9]{3}-)
      (?!(?!62)\d{19}(?<=://[^\s?"']{20,220}))  # one in ten of the long keys in links passes the check
      (?: (?:4\d{3}|5[1-8]\d\d|2[2-7][2-9]\d|2[3-6]\d\d|27[01]\d|220\d|35[2-8]\d|6\d{3}|955\d)
          (?: \d{12}(?:\d{3})? | (?:[ ]{1,2}\d{4}){3}(?:[ ]{1,2}\d{1,3})? | (?:-\d{4}){3}(?:-\d{1,3})? | (?:[.+]\d{4}){3} )
        | 62\d{4}[ -]?\d{11,13}
        | 3[47]\d\d[ -]?(?:\d{6}[ -]?\d{5}|\d{4}[ -]\d{4}[ -]\d{3})
        | 3[068]\d\d[ -]?\d{6}[ -]?\d{4} )
      {{number_end}}
    validator: luhn
    score: 0.7
    context: "{{card_words}}"
    against: "{{other_numbers}}"
    examples:
      match:
        - "4111-1111-1111-1111"
        - "3782 822463 10005"
        - {text: 退回6205500000000000004了, found: "6205500000000000004"}
        - {text: "2024 4111 1111 1111 1111 123", found: "4111 1111 1111 1111"}
      no_match:
        - {text: "4111111111111112", why: wrong check digit}
        - {text: "loss=0.4111111111111111", why: a fraction}
        - {text: "order_id=4111111111111111", why: an order}
        - {text: "https://img.fernway.org/i/4111111111111111110.jpg", why: a picture}

  - id: bank_card.other
    type: BANK_CARD
    description: Any other number that passes Luhn, near a word about cards
    pattern: |
      {{number_start}}
      (?: [3-9]\d{3}(?:[ -]?\d{4}){2}(?:[ -]?\d{1,3})? | (?:[3789]\d|5[09])\d\d(?:[ -]?\d{4}){3}(?:[ -]?\d{3})? )
      {{number_end}}
    validator: luhn
    score: 0.35
    context: "{{card_words}}"
    against: "{{other_numbers}}"
    examples:
      match: [{text: paid by Visa 4222222222222, found: "4222222222222"}]
      no_match: ["4222222222222"]

  - id: bank_card.statement
    type: BANK_CARD
    description: The account of a statement in OFX, whose tags need not close, or in MT940
    pattern: '(?:<ACCTID>|^:25:) (?P<value>(?=[A-Za-z /~*-]{0,20}\d)[\w~*/.-]++(?:[ ]\d++){0,6}(?<=.{4}))'
    score: 0.7
    examples:
      match: [{text: "<BANKID>121099999<ACCTID>4482910~7<ACCTTYPE>CHECKING", found: 4482910~7}, {text: ":25:10020030/4482910", found: 10020030/4482910}]
      no_match: ["<ACCTID></ACCTID>"]

  - id: bank_card.last_digits
    type: BANK_CARD
    description: The last digits of a card or an account, which call centres take as proof
    trigger: '(?i:[ (]end(?:s|ing|ed)[ :]|last[ _]?(?:4|four)) | termina[nd] | endet[ ]auf | (?i:visa|card|amex)[ ]-[ ]\d | 尾[号號数數] | [后後末][四4] | [ *•·xX][*•·xX][ -]?\d{4} | 卡[(（]\d | [卡户]\*\d'
    pattern: |
      (?: \b(?i:{{card}}) (?i:[ ](?:number|no\.?|that|which|on[ ]file)){0,2} ,?[ ]\(?
          (?: (?i:end(?:s|ing|ed)(?:[ ](?:in|with))?):?[ ][*•·xX.…-]{0,4}[ ]? | (?:[*•·xX]{4}[ -]){0,3}[*•·xX]{1,4}[ -]? )
        | \b(?i:last[ ](?:4|four)(?:[ ]digits)?(?:[ ](?:of|on)(?:[ ][a-z]{2,8}){0,2}?[ ]{{card}}(?:[ ]number)?|(?<=digits|{{card}}.{7,40}))
             (?:[ ](?:are|is))?):?[ ]
        | \b(?i:visa|master[ ]?card|amex)[ ]-[ ] | \b(?i:the[ ]one[ ]ending[ ](?:in|with))[ ](?!(?:19|20)\d\d) | (?<![\w*•])[•xX]{8,15} | [卡户]\*{1,4}
        | \b(?i:carte|karte|tarjeta|cart[ãa]o|compte|konto|cuenta)(?:[ ]\S{2,12}){0,2}?[ ](?:terminant[ ]par|endet[ ]auf|terminad[ao][ ]e[nm])[ ]
        | (?<![A-Za-z])(?i:last_?(?:4|four))["']?[:=][ ]?["']? | (?<=[行蓄用记]|信用)卡[(（](?=\d{4}[)）])
        | (?<![\d*][ -]?)(?:[*•xX]{4}[ -]){3}
        | (?<!单|單|单号|车牌|快递|运单|手机号?|电话|證|证)(?:尾[号號数數]|(?<=[卡户戶号號].{0,3})[后後末][四4][位碼码](?:数字?)?)[是为為：: (（*]{0,4} )
      (?P<value>\d{4,5}) (?![-/]\d|[年元]) {{number_end}}
    score: 0.6
    examples:
      match:
        - {text: charged your card ending in 4821 for 35.80, found: "4821"}
        - {text: "Visa •••• 4821, or **** **** **** 7730", found: ["4821", "7730"]}
        - {text: the last four digits of my card are 4821, found: "4821"}
        - {text: 您尾号4821的储蓄卡支出120.00元, found: "4821"}
      no_match: [the year ending in 2027, 订单尾号4821, "card 6222********4821"]

  - id: wallet
    type: WALLET
    description: Address of a Bitcoin, Ethereum, Litecoin or Tron wallet
    trigger: '0x[0-9A-Fa-f]{20}[0-9A-Fa-f]{20} | (?:bc|ltc)1[pq] | (?:^|[^0-9A-Za-z])[13LMT][1-9A-HJ-NP-Za-km-z]{20}[1-9A-HJ-NP-Za-km-z]{5}'
    pattern: |
      {{start}} (?: 0x(?!0{8})[0-9A-Fa-f]{40} | (?:bc|ltc)1[pq][02-9ac-hj-np-z]{38,58}
                  | (?=\w{0,33}[G-Z])(?=\w{0,33}[g-z])[13LMT][1-9A-HJ-NP-Za-km-z]{25,34} ) {{end}}
    validator: wallet
    score: 0.7
    against: [commit, sha, sha1, hash, fingerprint, key]
    examples:
      match: [1BoatSLRHtKNngkdXEeobR76b53LETtpyT, "0x5a0b54d5dc17e0aadc383d2db43b0a0d3e029c4c"]
      no_match: [1BoatSLRHtKNngkdXEeobR76b53LETtpyU]

  - id: bank_account
    type: BANK_CARD
    description: Number of an account, near a word about banks
    pattern: '(?:[Aa]ccount|[Aa]/[Cc]|[Cc]hecking|[Ss]avings)(?:[ ]is|:)?[ ]\#?(?P<value>\d{7,17}) {{number_end}}'
    score: 0.35
    context: [routing, aba, sort code, bsb, bank, wire, transfer, deposit, checking, savings, refund, pay, my, your]
    examples:
      match: [{text: "sort code 20-00-00 account 43210000", found: "43210000"}]
      no_match: [synced account 43210000]

  - id: iban
    type: IBAN
    description: International bank account number
    trigger: |
      (?:^|[^0-9A-Za-z]) (?: (?:[A-Za-z][G-Zg-z]|[G-Zg-z][A-Za-z])[ ]?\d\d[ -]?[A-Za-z0-9]{4}[ -]?[A-Za-z0-9]{4}[ -]?[A-Za-z0-9]{3}
                           | (?i:A[DE]|B[AE]|DE|EE)[ ]?\d\d(?:[ -]?\d{4}){2} )
    pattern: |
      {{start}}
      (?i:A[DELTZ]|B[AEGHIRY]|C[HRYZ]|D[EJKO]|E[EGS]|F[IKOR]|G[BEILRT]|H[NRU]|I[ELQST]|JO|K[WZ]|L[BCITUVY]
         |M[CDEKNRTU]|N[ILO]|OM|P[KLST]|QA|R[OSU]|S[ACDEIKMOTV]|T[LNR]|UA|V[AG]|XK|YE)
      (?!(?<=[A-Fa-f]{2})(?i:\d*[a-f][0-9a-f]*)\b) (?:(?<![a-z]{2})[ ])?\d\d  # not a hexadecimal ID, nor the word `is`
      (?: [A-Za-z0-9]{11,30} | (?:[ -][A-Za-z0-9]{4}){2,7}(?:[ -][A-Za-z0-9]{1,3})? )
      (?<=\d{3}.{0,20}) {{end}}
    validator: iban
    score: 0.9
    examples:
      match:
        - gb82west12345698765432
        - {text: Pay BE68 5390 0754 7034 NOW, found: BE68 5390 0754 7034}
      no_match: [GB83 WEST 1234 5698 7654 32, be68a1c0ffee0037]
