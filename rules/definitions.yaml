# Pieces that the built-in packs share, as {{name}}. All are written for the flags `ax`.

han: '[\u3400-\u9fff\U00020000-\U0003134f]'
# \b would see no boundary in user_13800138000.
start: '(?<![0-9A-Za-z])'
end: '(?![0-9A-Za-z])'

# Not a fraction, a price or a quantity. `.0` is what pandas adds to a phone.
number_start: '(?<![0-9A-Za-z]) (?<![0-9]\.) (?<![$¥￥£€]) (?<![ =:(,\[+-]\.)'
number_end: |
  (?!\.(?!0\b)[0-9]{1,10}(?![0-9-]))
  (?![ ]?(?:[美港欧日]?元(?!先生|女士|旦)|字节|毫秒|纳秒|(?:bytes|[mnu]s|USD|RMB|CNY|EUR|[KMG]i?B)\b))
  (?![0-9A-Za-z])
# People type the next word right against a phone number. A unit, a hash or a random key is no word.
word_follows: |2
    (?=(?i:qq|vx|wx|tel|fax)(?![a-z]))
  | (?! (?i:bytes?|bits?|[mnu]s|secs?|[kmgt]i?b|[kmg]?hz|[kmg]?bps|usd|rmb|cny|eur|u?ll?|px)\b | [A-Fa-f]++(?![G-Zg-z]) )
    (?= (?:[A-Z]?[a-z]{2,12}|[A-Z]{2,8}|WeChat|WhatsApp) (?![0-9A-Za-z_=+/]|\.[a-z]) )
phone_end: '(?:{{number_end}}|{{word_follows}}) (?![0-9])'
no_date: '(?! (?:19|20)\d\d[-/.]\d\d?[-/.]\d\d?(?!\d) | \d\d?[-/.]\d\d?[-/.](?:19|20)\d\d(?!\d) | (?:19|20)\d\d[-/](?:19|20)\d\d(?![\d-]) )'
# A space continues a number only while it is still too short to be whole.
phone: |
  (?!(?:19|20)\d\d[-/.]\d\d?[-/.]\d) [(（]?\+?\d
  (?: (?: [.()（）-]{0,2} | (?<=[ ]\d[ ]\d)[ ](?=\d\b) | (?<!(?:\d[ .()-]{0,3}){10}|\d{7}|\d{3}-\d{4}) [)-]?[ +][(-]?[ ]? ) \d ){6,17}
  {{phone_end}}

# Words that announce a number that is not personal.
other_numbers: >-
  order | invoice | transaction | txn | trade | tracking | waybill | shipment | ticket | serial | sku | isbn | ean |
  barcode | batch | job | task | run | build | trace | span | request | req | event | item | product |
  part | ref | reference | po | seq | sequence | offset | inode | timestamp | ts | time | epoch | nonce | seed |
  checksum | crc | hash | size | bytes | length | count | total | amount | balance | price | revenue | duration |
  case | rma | claim | confirmation | booking | reservation | receipt | quote | model | lot | upc | gtin |
  快递 | 型号 | 票号 | 凭证 | 货号 | 物料 | 请求 |
  订单 | 訂單 | 运单 | 工单 | 单号 | 單號 | 流水 | 交易 | 发票 | 批次 | 序列 | 条码 | 条形码 | 商品 | 合同 | 时间戳 | 金额 |
  余额 | 总额 | 收入 | 利润 | 市值 | 价格 | 总计 | 合计 | 共计 | 大小 | 数量 | 批号 | 文号 | 图号 | 箱号 | 料号 |
  货单 | 库单 | 采购单 | 调拨单 | 报关单 | 结算单 | 提单 | 券码 | requisition | delivery note | 图纸 # | document # | container # |
  message # | msg # | return # | refund # | parcel # | package # | asset # | contract # | catalog # | article # |
  material # | stock # | asset tag | voucher # | coupon # | project # | payment # | consignment # |
  单 # | 單 # | 单据 # | 票据 # | 产品 # | 產品 # | 设备 # | 资产 # | 项目 # | 物品 # | 货物 # | 货品 # | 零件 # | 配件 # | 文件 # |
  文档 # | 包裹 # | 物流 # | 仓库 # | 库存 # | 库位 # | 门店 # | 任务 # | 活动 # | 课程 # | 图书 # | 协议 # | 报告 # | 样品 # |
  收据 # | 回执 # | 券 # | 物资 # | 材料 # | 药品 # | 工程 # | 退款 # | 售后 # | 支付 #
# Things whose numbers are nobody's, even as "my order number".
thing: |
  order|invoice|transaction|tracking|shipment|delivery|parcel|package|ticket|serial|sku|part|model|product|item|catalog|batch
  |lot|job|task|run|build|version|release|revision|commit|request|session|trace|thread|process|error|event|message|port|line
  |page|room|bed|seat|flight|train|confirmation|booking|reservation|receipt|quote|po|rma|return|refund|payment|issue|bug
  |pr|project|app|store|routing|phone|cell|mobile|fax|sequence|total|lucky|favou?rite|random|magic|the|an?|of|for|to|in|on|is

# What stands between a label and its code in a sentence, and the same with the start of the code, for a trigger.
is: '[*"]{0,2} (?:[ ](?i:is|was|of|reads))? [ ]?[:：=(–-]?[*"]{0,2}[ ]{0,2}["'']? (?:\#:?[ ]?)? (?<![0-9A-Za-z])'
announces: '[ *":：=(–\#.-]+ (?:(?i:is|was|of|reads)[ :\#]+)? [A-Z0-9/-]*\d{3}'
# A code as it is printed on a card or a letter: capitals and at least three digits, or five digits.
printed_code: |
  {{no_date}} (?=(?:[A-Z/-]{0,8}\d){3}) (?!\d{1,4}(?![\w/-]|[ ]\d{3}))
  (?: \d{2,4}(?:[ ]\d{3,6}){1,3}(?:(?<=\d{4}[ ]\d{5})[ ]\d\b)?(?![\w/-]|[.:]\d) | [A-Z0-9]++(?:[-/][A-Z0-9]++){0,5}+ (?<=\S{5}) ) (?![_@]) {{number_end}}

letter: '[A-Za-zÀ-ÖØ-öø-ɏͰ-ӿ\u3041-\u30ff\u3400-\u9fff가-힣]'
capitalised: "[A-ZÀ-ÖØ-ÞĀ-ſ](?:[A-Za-zÀ-ÖØ-öø-ɏḀ-ỿ'’-]{0,30}[A-Za-zÀ-ÖØ-öø-ɏḀ-ỿ]|\\.)?"
word_end: '(?![\wÀ-ÖØ-öø-ɏḀ-ỿ]|[ ]?[=：]|:|[(\[@]|\.\w)'
more_capitalised: |
  [ +](?:(?:van|von|der|de|del|la|da|di|bin|al)[ ]){0,2}
  (?!(?i:dob|ssn|age|tel|phone|e-?mail|date|id|address|mrn)\b|I[ ]) {{capitalised}} {{word_end}}
cased_script_word: '[Ά-ΩЀ-ЯҐԱ-Ֆ][ά-ώа-џґա-և-]{1,30}+ | [Α-ΩЀ-Я]{2,30}+ | [Ѐ-Я]\.(?:[Ѐ-Я]\.)?'
# Hebrew, Arabic, the scripts of India, Thai and Georgian have no capitals.
caseless_script_word: '[\u05d0-\u05f4\u0620-\u065f\u0670-\u06d3\u0900-\u0dff\u0e01-\u0e4e\u10d0-\u10ff]{2,30}+ (?![:：])'
other_script_words: |2
    {{cased_script_word}} (?:,?[ ]{{cased_script_word}}(?![:：])){0,2} | {{caseless_script_word}} (?:[ ]{{caseless_script_word}}){0,3}
  | [가-힣][ ]?[가-힣]{1,4}+ (?![:：])
japanese_surname: |
  (?:佐藤|鈴木|高橋|田中|伊藤|渡辺|山本|中村|小林|加藤|吉田|山田|佐々木|山口|松本|井上|木村|斎藤|清水|山崎|池田|橋本|阿部|石川|山下|中島|石井
    |小川|前田|岡田|長谷川|藤田|後藤|近藤|村上|遠藤|青木|坂本|福田|太田|西村|藤井|金子|岡本|藤原|中野|三浦|原田|中川|松田|竹内|田村|和田|石田)
japanese_name: '[\u3041-\u30ff\u3400-\u9fff々]{1,12}+ (?:[ ][\u3041-\u30ff\u3400-\u9fff々]{1,8}+(?![:：]))?'

month: >-
  (?i:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?
  |nov(?:ember)?|dec(?:ember)?)
date: |2
    (?:[昭平令][和成]|民[國国])[ ]?(?:\d{1,3}|元)年\d\d?月\d\d?日
  | (?:19|20)\d\d(?:년[ ]?\d\d?월[ ]?\d\d?일|\.[ ]\d\d?\.[ ]\d\d?(?!\d)) | \d\d?\.[ ]\d\d?\.[ ](?:19|20)\d\d (?!\d)
  | \d\d?(?:\.|er|[º°])?[ ](?:de[ ])?[A-Za-zÀ-ɏͰ-ӿ]{3,12}\.?[ ](?:del?[ ])?(?:19|20)\d\d (?!\d)
  | (?:19|20)\d\d (?: [-/.]\d\d?(?:[-/.]\d\d?)? | [01]\d[0-3]\d | [ ]\d\d?[ ]\d\d? ) (?!\d)
  | \d\d?[-/. ]\d\d?[-/. ](?:19|20)?\d\d (?!\d)
  | [0-3]\d[0-3]\d(?:19|20)\d\d (?!\d)
  | (?:\d\d(?:\d\d)?[ ]?年[ ]?)? \d\d?[ ]?月 (?:[ ]?\d\d?(?:[ ]?[日号號])?)?
  | [〇零○一二三四五六七八九]{4}年[一二三四五六七八九十]{1,2}月(?:[一二三四五六七八九十]{1,3}[日号號])?
  | \d\d?(?i:st|nd|rd|th)?[ /-]?(?:of[ ])?{{month}}(?![a-z])(?:\.?,?[ /-]?(?:19|20)?\d\d(?!\d))?
  | {{month}}\.?[ -]\d\d?(?i:st|nd|rd|th)?(?:,?[ -](?:19|20)\d\d)?(?!\d)

province_sign: '[京津沪渝冀豫云辽黑湘皖鲁新苏浙赣鄂桂甘晋蒙陕吉闽贵粤青藏川宁琼]'
