# Cards and bank accounts. Every example is invented or a published test number.
version: 1
flags: ax
define:
  card_words: >-
    card | visa | mastercard | amex | discover | unionpay | debit | credit | pan | account | 卡 | 银联 | 账号 | 帐号 |
    账户 | 银行 | 汇款 | 转账

rules:
  - id: bank_card
    type: BANK_CARD
    description: Payment card of a major network, UnionPay's 19 digits included
    pattern: |
      {{number_start}} (?<![0-9]{3}-)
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
      (?!(?<=[A-Fa-f]{2})(?i:\d*[a-f][0-9a-f]*)\b) [ ]?\d\d  # not a hexadecimal ID
      (?: [A-Za-z0-9]{11,30} | (?:[ -][A-Za-z0-9]{4}){2,7}(?:[ -][A-Za-z0-9]{1,3})? )
      (?<=\d{3}.{0,20}) {{end}}
    validator: iban
    score: 0.9
    examples:
      match:
        - gb82west12345698765432
        - {text: Pay BE68 5390 0754 7034 NOW, found: BE68 5390 0754 7034}
      no_match: [GB83 WEST 1234 5698 7654 32, be68a1c0ffee0037]
