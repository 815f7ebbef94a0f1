# Numbers written as they are read aloud, in transcripts or to slip past a filter. Every example is invented.
version: 1
flags: ax
define:
  numeral: '[〇零○洞一幺壹二两贰三叁四肆五伍六陆七柒拐八捌九玖]'
  digit: '(?:[ ,，、-]?[0-9〇零○洞一幺壹二两贰三叁四肆五伍六陆七柒拐八捌九玖])'
  starts: '(?<![0-9〇零○洞一幺壹二两贰三叁四肆五伍六陆七柒拐八捌九玖]) (?=.{0,14}{{numeral}}{3}) (?!.{0,6}一.?二.?三.?四.?五.?六)'
  word: '(?i:zero|oh|one|two|three|four|five|six|seven|eight|nine|double|triple)'

rules:
  - id: spelled.cn_mobile
    type: PHONE
    description: Mainland mobile number in Chinese numerals
    trigger: '{{numeral}}{3}'
    pattern: '(?=[1一幺壹][3-9三四五六七八九叁肆伍陆柒拐捌玖]) {{starts}} {{digit}}{11} (?![0-9]|{{numeral}}{2})'
    score: 0.7
    examples:
      match:
        - {text: 打一三八零零一三八零零零找我, found: 一三八零零一三八零零零}
        - {text: 幺三九 零七三幺 0042一直关机, found: 幺三九 零七三幺 0042}
      no_match: [一九八六年, "13907310042"]

  - id: spelled.cn_id
    type: CN_ID
    description: Resident ID in Chinese numerals
    trigger: '{{numeral}}{3}'
    pattern: '(?=[1-8]|{{numeral}}) {{starts}} {{digit}}{17} (?:{{digit}}|[ ]?[Xx叉]) (?![0-9]|{{numeral}})'
    score: 0.7
    examples:
      match: [{text: 号码一一零一零五一九四九一二三一零零二X, found: 一一零一零五一九四九一二三一零零二X}]
      no_match: [一二三四五六七八九一二三四五六七八九]

  - id: spelled.cn_number
    type: ID_NUMBER
    description: Any other long number in Chinese numerals
    trigger: '{{numeral}}{3}'
    pattern: '(?={{numeral}}{3}) {{starts}} {{numeral}} (?:[ -]?{{numeral}}){6,22} (?![年])'
    score: 0.35
    context: [电话, 手机, 座机, 号, 卡, 证, 打, qq, 微信, 密码]
    against: "{{other_numbers}}"
    examples:
      match: [{text: 座机八六三九零零零零, found: 八六三九零零零零}]
      no_match: [八六三九零零零零, 第一二三四五六七号, 二〇二三年一二月]

  - id: spelled.en_number
    type: ID_NUMBER
    description: A long number in English words
    trigger: '(?:[ ,-]{1,2}(?:zero|oh|one|two|three|four|five|six|seven|eight|nine)){2}[ ,-]'
    pattern: '\b (?<!{{word}}[ ,-]{1,2}) (?!(?i:(?:zero\W{1,2})?one\W{1,2}two\W{1,2}three\W{1,2}four)) {{word}} (?:[ ,-]{1,2}{{word}}\b){6,22}'
    score: 0.35
    context: [call, phone, number, cell, mobile, reach, text, ssn, social, card, account, "it's", its, is]
    against: "{{other_numbers}}"
    examples:
      match: [{text: "call two oh six, five five five, oh one four eight", found: "two oh six, five five five, oh one four eight"}]
      no_match: [the numbers one two three four five six seven]
