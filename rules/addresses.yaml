# Street addresses, to the door. A province or city alone is not one. Every example is invented.
version: 1
flags: ax
define:
  # Unspaced text gives no sign of where an address starts, so it reaches back to the nearest word that cannot be in it.
  stem: |
    (?![在住是的了我你他她您请請寄送搬去至给給把被吗呢址与與及或到这這那该該每离離就也还已有为為往按查诉租由对跟说叫看找搁填写换改选停省市县縣])
    (?!将(?![台军])|將|即(?!墨)|[从從](?!化)|于(?![洪都田])|於|和(?![平田县兴睦])(?<![人太仁永泰共中协顺安民]和))
    {{han}}
    (?<!位于|位於|落于|住于|居于|处于|设于|来自|來自|前往|发往|运往|迁往|邮往|我家|他家|她家|老家|父母家|公司|客户|现居|户籍|籍贯|地点
       |地點|改为|改成|换成|更为|地为|址为|所为|写成|填写|位置|目前|现在|今天|明天|昨天|上午|下午|晚上|记得|麻烦|快递|可以|原来|之前|经过
       |途经|抵达|到达|收货|取货|自提|门店|家庭|住所|居所|房屋|房产|承租|出租|租赁|购买|名下|具体|附近|对面|来到|回到|[住寄送]往|[址点是在]为)
  # Inside an address, far fewer words are out of place.
  inner: '(?![在住是的了我你他她您请請寄送搬去给給把被吗呢址与與及或到这這那该該每就也已还没])[\u3400-\u9fff]'
  big_place: |
    北京|上海|天津|重庆|河北|山西|辽宁|吉林|黑龙江|江苏|浙江|安徽|福建|江西|山东|河南|湖北|湖南
    |广东|海南|四川|贵州|云南|陕西|甘肃|青海|内蒙古|广西|西藏|宁夏|新疆|香港|新界|九[龙龍]|澳门|台湾|台北|臺北
    |新北|台中|臺中|高雄|广州|深圳|杭州|南京|成都|武汉|西安|苏州|长沙|郑州|青岛|厦门|合肥|佛山|东莞
    |济南|沈阳|大连|长春|昆明|南昌|南宁|贵阳|太原|兰州|福州|温州|徐州|常州|扬州|泉州|柳州|惠州|台州
    |湖州|赣州|宁波|无锡|南通|珠海|海口|三亚|银川|西宁|拉萨|洛阳|烟台|潍坊|唐山|保定|嘉兴|绍兴|金华
    |汕头|江门|桂林|绵阳|包头|昆山|义乌|石家庄|哈尔滨|乌鲁木齐|呼和浩特|连云港|秦皇岛|张家[口界港]
    |齐齐哈尔|鄂尔多斯|牡丹江|佳木斯|马鞍山|景德镇|平顶山|驻马店|攀枝花|葫芦岛|都江堰|六盘水|防城港
    |三门峡|石嘴山|克拉玛依|呼伦贝尔|西双版纳
  # Nearly every other district has a name of two characters.
  long_district: |
    石景山|门头沟|观山湖|龙泉驿|青白江|沙坪坝|九龙坡|大渡口|雨花台|七里河|沙依巴克|水磨沟|昆都仑|甘井子
    |沙河口|旅顺口|西乡塘|青山湖|红谷滩|杏花岭|万柏林|尖草坪|苏家屯|东西湖|曹妃甸|鲅鱼圈|自流井|海勃湾
  district: '[省市区區县縣州盟旗镇鎮乡鄉]|街道'
  street: '路|街|巷|道|胡同|弄|里|条|村|屯|庄|莊|湾|灣|堡|寨|坊|浜|桥|门|口|坡|沟|岗|营|组'
  estate: |
    小区|小區|社区|村|[花家公御嘉名庄]?[园園苑]|公寓|大厦|大廈|大楼|大樓|广场|廣場|中心|别墅|山庄|[华豪]庭|公馆|名邸|雅居|[府城湾灣邨居庭院]|家属院|宿舍|园区|基地
  count: '[0-9]{1,5}(?:-[0-9]{1,4})?|[零〇一二三四五六七八九十百]{1,6}'
  mark: '[A-Za-z]?{{count}}[A-Za-z]?|[A-Za-z]|[东西南北甲乙丙丁]'
  building: '{{mark}}[ ]?(?:[号號\#]楼|[号號]樓|[栋棟幢座\#]|单元|單元)'
  inside: |
    (?: [附副甲乙丙丁负内]?{{mark}}[ ]?(?:[号號](?:[楼樓院门房室铺]|街坊)|[号號](?![线線])|[栋棟幢座弄巷室层層房户门组社队排梯铺\#]|[楼樓](?<!\d{3}.)|(?<=\d{3})[楼樓](?=\d)|期(?!间)|[区區F](?![a-z])|单元|單元)
      | 之{{count}} | [前后]楼 | [首底顶]层 | 大?院 | 地下室 | (?<=[号號])商铺 | (?<=[元楼层])[一二三四五六七八九]{1,2}[零〇][一二三四五六七八九] )
  room: '(?<![0-9])[A-Za-z]?[0-9]{1,4}[A-Za-z]?(?:-[0-9]{1,4}){0,3}(?![0-9A-Za-z]|[.:：][0-9]|[ -][0-9]{4}|[ ]?[点點个個元块年月日天分小米人件次份位岁台万公平])'

  name: "[A-Z][A-Za-zÀ-ɏ'’-]{0,24}(?<!['’-])\\b"
  word: "[A-Z][A-Za-zÀ-ɏ'’-]{0,24}\\.?"
  house: '(?:No\.?[ ]?|[NSEW]\d{1,3}[ ]?[NSEW]|[NSEW](?=\d{4}))?\d{1,6}(?:[A-Za-z]|-\d{1,4}|[ ]1/2|½|/\d{1,2})?'
  compass: '(?:[NSEW]|[NS]\.?[EW]|(?:Nor|Sou)th(?:east|west)?|East|West)\b'
  house_name: |
    (?:The[ ])?(?:{{name}}[ ]){1,2}(?:Cottage|House|Farm|Farmhouse|Lodge|Barn|Mill|Rectory|Vicarage|Hall|End|View|Croft|Forge|Bungalow|Grange)\b
    | (?:Ty|Tŷ|The(?:[ ]Old)?)[ ]{{name}}
  plain_kind: '(?i:street|avenue|boulevard|road|lane|parkway|terrace|crescent|st|ave|blvd|rd|ln|pkwy)'
  other_kind: |
    Drive|Dr|Court|Ct|Place|Pl|Way|Circle|Cir|Square|Sq|Trail|Trl|Highway|Hwy|Plaza|Alley|Loop|Pike|Turnpike
    |Expressway|Freeway|Row|Close|Gardens|Grove|Mews|Walk|Hills?|Green|Park|Rise|View|Parade|Quay|Wharf|Gate|Vale
    |Croft|Heights|Ridge|Crossing|Cove|Creek|Landing|Meadows?|Bend|Path|Run|Point|Ter|Cres|Broadway|Cottages|Villas
    |Fold|Embankment|Chase|End|Yard|Pass|Vista|Trace|Glen|Hollow|Knoll|Bluff|Canyon|Commons?|Estates|Manor|Springs
    |Valley|Woods|Oaks|Pines|Shores|Overlook|Bypass|Causeway|Spur|Xing|Pky|Cv|Pt|Hts|Quadrant|Circus|Esplanade|Promenade
    |Approach|Brae|Wynd|Loan|Dene|Dale|Lea|Mead|Copse|Spinney|Orchard|Paddock|Fields|Mount|Crest|Brow|Ride|Wood|Garth
    |Buildings|DRIVE|DR|COURT|CT|PLACE|PL|WAY|CIRCLE|CIR|SQUARE|SQ|TRAIL|TRL|HIGHWAY|HWY|PLAZA|CLOSE|GARDENS|GROVE
    |MEWS|TER|LOOP|PIKE
  kind: '{{plain_kind}}|{{other_kind}}'
  street_word: |
    (?!(?:The|And|For|In|On|At|To|Of|By|Is|Hard|Flash|Disk|Supreme|District|High[ ]Court|Wall[ ]Street[ ]Journal|[AP]M|[GMT]B|SSD|USB)\b|{{month}}[ ]\d)
    (?:{{word}}|\d{1,3}(?i:st|nd|rd|th))
  unit: |
    (?: (?i:apt|apartment|suite|ste|unit|flat|floor|fl|room|rm|bldg|building|lot|space|spc|trlr|pmb|units|dock|plot|studio|bungalow|maisonette|penthouse)\.?[ ]?\#?[ ]?(?:[A-Za-z]?-?\d{1,5}(?:-?[A-Za-z]\d?|[/.-]\d\d?)?|[A-Z])\b
      | \#[ ]?[A-Z]?\d{1,5}[A-Za-z]?\b | (?:\d{1,3}(?:st|nd|rd|th)|(?i:ground|first|second|top))[ ](?i:floor(?:[ ]flat)?|fl)\b
      | (?i:basement|garden|top|upper|lower)[ ](?i:flat)\b | \d/\d\d?(?=,[ ]\d) )
  state: |
    A[KLRZ]|C[AOT]|D[CE]|[DNS]\.[CDHJMY]\.|A[AEP]|FL|GA|HI|I[ADLN]|K[SY]|LA|M[ADEINOST]|N[CDEHJMVY]|O[HKR]|P[AR]|RI|S[CD]|T[NX]|UT|V[AT]|W[AIVY]
  # Of a name in two words, the second.
  state_name: |
    Alabama|Alaska|Arizona|Arkansas|California|Colorado|Connecticut|Delaware|Florida|Georgia|Hawaii|Idaho|Illinois
    |Indiana|Iowa|Kansas|Kentucky|Louisiana|Maine|Maryland|Massachusetts|Michigan|Minnesota|Mississippi|Missouri
    |Montana|Nebraska|Nevada|Hampshire|Jersey|Mexico|York|Carolina|Dakota|Ohio|Oklahoma|Oregon|Pennsylvania|Island
    |Tennessee|Texas|Utah|Vermont|Virginia|Washington|Wisconsin|Wyoming
  zip: '\d{5}(?:-\d{4})?\b'
  town: |
    (?!(?:I|Please|Thanks?|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|Tel|Phone|Call|E-?mail|Attn|DOB|SSN)\b)
    (?:(?:St|Ft|Mt|Co)\.[ ])?{{name}}(?:[ ](?:(?:upon|on|under|le|y|yr|de|del|de[ ]l[ao]s?)[ ])?(?![A-Z][a-z]{2,5}day|I\b){{name}}){0,3}
  postcode: '[A-PR-UWYZ][A-HK-Y]?\d[A-Z\d]?[ ]?\d[ABD-HJLNP-UW-Z]{2}\b'
  front: '(?<![\w.:/$£-]) (?!(?<=\b(?i:the|in|since)[ ])(?:19|20)\d\d[ ])'
  country: ',[ ](?:USA?|UK|United[ ](?:States|Kingdom)|England|Scotland|Wales)\b'
  particles: "(?:(?:de|du|des|del|della|da|do|la)[ ]){0,2}(?:[dl]['’])?"
  not_street_word: '(?!(?:an?|the|and|for|in|on|at|to|of|by|is|or|per|down|up|from|near|miles?|km|feet|minutes?|new|more|way|lanes?)\b)'

rules:
  - id: address.cn
    type: ADDRESS
    description: Chinese address, with or without its province and city
    trigger: |
      [0-9A-Za-z零〇一二三四五六七八九十百东西南北甲乙丙丁][ ]?(?:[号號弄巷栋棟幢座组社队层層楼樓室]|单元|單元)
      | [0-9A-Za-z][ ]?\#[ ]?[0-9A-Za-z]{1,5}[ ]?(?:[室房层楼栋幢座\#]|单元) | {{estate}}[ ]?(?:[0-9A-Z]|.[期区區])
    pattern: |
      (?={{han}}) (?=.{2,60}?[号號栋棟幢座单單室楼樓弄组社队\#-])
      (?: (?: (?:中国)?{{big_place}}
            | (?!.{1,2}{{big_place}}[省市区]|.{1,2}{{big_place}}..[区县])
              (?: {{long_district}}区 | {{stem}}{2}(?:[区區县縣市州]|{{stem}}?[镇鎮乡鄉]|{{stem}}{0,2}(?:新区|开发区|园区|街道)) ) (?<!小区|社区|学区|[超城上]市) )
          (?:[ ]?{{inner}}{0,9}{{district}}){0,6} [ ]? {{inner}}{0,8}?
        | {{stem}}{2,4}[园苑城] {{inner}}{0,4}?
        )?
      (?: {{stem}}{1,4} (?:[东西南北中大支环马一二三四五六七八九十]{1,3}|\d{1,3})? {{street}} (?<!高速路|高速公路|铁路|线路|电路|思路|走路|一路|知道|报道|频道|通道|渠道|赛道|车道|跑道|轨道|[哪家心手店群屋城]里|公里|[出入窗接端人]口|部门|专门|热门|运营|经营|[上下转到]岗)
          (?:[东西南北中]?(?:{{count}})?段)? [ ]? (?:\d{0,3}[甲乙丙丁])?{{count}}[ ]?
          (?:[号號](?:[楼樓院])?(?![线線]|[出入]口|门诊|[上下]午|晚上|之?[前后]|开始|起)|[弄巷]|(?<=[村屯庄寨].{1,4})[组社队])
        | (?<=[市区县镇乡村]{{inner}}{0,8}) (?<=[省市]{{inner}}{2,24}|[县区]{{inner}}{2,8}[镇乡]{{inner}}{1,10}) {{stem}}{1,4} {{count}}[号排组栋幢弄巷](?![线文令])
        | {{stem}}{1,4} 村 {{inner}}{1,8}? \d{1,4}[号组队](?![线])
        | {{stem}}{1,8} {{estate}} (?:{{mark}}[期区區])?[ ]?
          (?: {{building}} | \d{1,3}(?:-\d{1,4}){1,2}(?<=\d{3})(?![\d元年个人]) | \d{1,3}[层層楼樓][A-Z]?\d{1,4}室? | \d{3,4}室 | (?<=[园苑区庄墅])\d{1,4}号(?=[ ]?\d{3}|[，。]|$) )
        | {{stem}}{0,8} (?:[A-Za-z]{2,10}[ ]?)? (?:\d{1,2}[期区])? {{building}}
          (?= [ ]? (?: (?<=[栋棟幢座\#])(?=\d{3}|\d\d?-\d{3}){{room}}(?<!\#\d+) | {{building}}(?:[ ]?{{room}}|(?<=单元|單元)) | (?:\d{1,2}[层楼])?\d{3,4}[室房] ) ) )
      (?: [ ]?-?{{inside}}
        | [ ]?[A-Za-z]{0,8}{{inner}}[A-Za-z]{0,8}{{inner}}{0,8}?{{estate}}(?<![往来找离近旁]{{han}}{1,8})(?![住民理长情])
        | [ ]?(?:\d{1,2}(?=世纪|城|街区))?{{inner}}{1,10}?(?=[ ]?{{building}}|{{mark}}[期弄巷区]|\d{1,3}[层楼]\d|\d{3,4}室|\d{1,3}(?:-\d\d?)?-\d{3,4}(?![\d-])|(?<=[楼樓厦座馆])\d{3,4}(?!\d))
        | [,，](?=[ ]?(?:{{building}}|\d{3,4}室))
      ){0,12}
      (?:(?<![室房户])[ ]?-?{{room}}室?)?
    examples:
      match:
        - {text: 请寄到浙江省杭州市余杭区青桐路268号澜溪苑7幢2单元1103室谢谢, found: 浙江省杭州市余杭区青桐路268号澜溪苑7幢2单元1103室}
        - {text: 他住在海淀区槐荫北街19号院4号楼602，下午在家, found: 海淀区槐荫北街19号院4号楼602}
        - {text: 户籍湖南省安化县梅溪镇石桥村5组18号。, found: 湖南省安化县梅溪镇石桥村5组18号}
        - {text: 我家青桐花园3-2-501, found: 青桐花园3-2-501}
        - {text: 送至梧桐路88弄12号302室, found: 梧桐路88弄12号302室}
        - {text: 臺北市大安區青桐東路四段216巷27弄16號5樓, found: 臺北市大安區青桐東路四段216巷27弄16號5樓}
      no_match: [广东省和浙江省, 考场在3号楼, 人民路2号线, 我知道15号要交, 技术部门3号开会]

  - id: address.cn.first_line
    type: ADDRESS
    description: Province, city and district on the line above the street
    multiline: true
    trigger: '[省市].{1,30}[区县镇]\r?$'
    pattern: '^(?P<value>{{han}}{2,8}[省市]{{han}}{1,16}[区县镇])\r?\n{{han}}{2,20}\d{1,5}[号栋幢弄组]'
    examples:
      match: [{text: "湖北省宜昌市西陵区\n青桐大道93号", found: 湖北省宜昌市西陵区}]
      no_match: ["湖北省宜昌市西陵区\n天气晴"]

  - id: address.postal
    type: ADDRESS
    description: Names and numbers that end in a state and ZIP code, or in a UK postcode
    trigger: '[ ](?:{{state}}|{{state_name}}),?[ ]{1,2}\d{5}\b | [ ]{{postcode}}'
    pattern: |
      {{front}}
      (?: {{unit}} | {{house}}(?<!\b(?:19|20)\d\d(?=,)) | One | RR | HC | PSC | {{house_name}} | (?i:p\.?[ ]?o\.?[ ]?box)
        | {{name}}(?=,[ ]{{name}}[ ]{{plain_kind}},) | (?:{{name}}[ ]){1,2}{{name}}(?=(?:,[ ][A-Z][A-Za-z '-]{1,30}){2,4},?[ ]{{postcode}}) )
      (?: ,?[ ](?:(?:of|the|de|del|la|las|los|y|yr|upon|on|le|in)[ ]){0,2}
          (?:[A-Z][A-Za-zÀ-ɏ'’&-]{0,24}(?:(?<![a-z]{5})\.)?|\#?\d[\w/½-]{0,7}) ){1,14}?
      ,?[ ]
      (?: (?<=[A-Za-z.]{3},?[ ]) (?!(?<!,[ ]|PO[ ])(?:ID|OK|PR|IN|OR|MS|A[AEP])\b)  # Order ID 48213
          (?:{{state}}|{{state_name}}),?[ ]{1,2}{{zip}}
        | {{postcode}} )
      {{country}}?
    examples:
      match:
        - {text: "Ship to 482 Alder Fen, Apt 12B, Portland, OR 97219. Thanks", found: "482 Alder Fen, Apt 12B, Portland, OR 97219"}
        - {text: "Flat 2, 14 Larch Mews, Little Fernby, Essex CM3 0ZZ is hers", found: "Flat 2, 14 Larch Mews, Little Fernby, Essex CM3 0ZZ"}
        - "Wren Cottage, Fen Lane, Fernby YO9 0ZZ"
        - "PO Box 118, Fernby, TX 75001"
      no_match: [3 New Order ID 48213, 5 GET 200 OK 12345]

  - id: address.street
    type: ADDRESS
    description: US or UK street with its number, and the flat or town if they follow
    trigger: |
      [ ](?:Street|Avenue|Boulevard|Road|Lane|Parkway|Terrace|Crescent|St|Ave|Blvd|Rd|Ln|Pkwy|{{other_kind}}|House|Tower|Mansions|Lodge|Route)\b
      | [ ](?:STREET|AVENUE|BOULEVARD|ROAD|LANE|PARKWAY|TERRACE|CRESCENT|ST|AVE|BLVD|RD|LN|PKWY)\b | (?i:[o.e][ ]?box)[ ]\#?\d
      | \d[ ](?:The|Via|Calle|Camino|Avenida|Paseo)[ ] | \d[ ][A-Z][a-z]+(?:way|gate|side), | \d[ ][NSEW][ ]\d
      | [a-z],[ ](?:[A-Z][a-z]+[ ])?(?:{{state}}|{{state_name}})\b
    pattern: |
      {{front}}
      (?: {{unit}},?[ ](?:(?:{{house}}[ ])?{{town}},[ ])? | {{house_name}},[ ] )?
      (?: {{house}},?[ ]
          (?: (?:{{word}}[ ]){0,2}(?:Highway|Hwy|Route|(?:County|State|Farm|Township|Ranch|Forest)[ ](?:Road|Rd))[ ]\d{1,4}\b
            | (?:{{street_word}}[ ](?:(?:de|la|del|of)[ ]){0,2}){1,5} (?=[A-Z]){{kind}} (?![\w-]|['’]s)
            | (?:Broadway|Avenue[ ](?:[A-Z]|of[ ]the[ ]{{name}})|[NSEW][ ]\d{2,5}[ ][NSEW])\b
            | (?: (?=(?:Via|Calle|Camino|Avenida|Paseo)[ ])
                | (?<!\b(?:1[6-9]|20)\d\d,?[ ]|,[ ])
                  (?= (?:The[ ][A-Z][A-Za-z ]{2,30}|[A-Z][a-z]{3,12}(?:way|gate|side)),[ ][A-Z]
                    | (?:(?:[A-Z][a-z]{1,20}[ ]){0,3}[A-Z][a-z]{2,20},[ ]){2}(?:[A-Z][a-z]+[ ])?(?:{{state}}|{{state_name}})\b ) )
              {{town}} )
        | (?<=(?:[\dA-Z],?|Cottage,|House,|Farm,|Lodge,|Barn,)[ ]) (?<=(?i:flat|apt|apartment|unit|room|cottage,|house,|farm,|lodge,|barn,).{1,40})
          (?:{{street_word}}[ ]){1,4}(?=[A-Z])(?:{{plain_kind}}|Court|House|Tower|Mansions|Lodge|Close|Gardens|Drive)\b
        | (?i:p\.?[ ]?o\.?[ ]?box|post[ ]office[ ]box)[ ]\#?\d{1,6}\b )
      (?:\.?[ ]{{compass}})? (?:\.?,?[ ](?:{{unit}}|(?:Rear|Front|Upper|Lower|Basement|Bsmt)\b)){0,3}
      (?: (?:\.?,|[ ]in(?![ ]{{month}})|(?=(?:[ ][A-Z][A-Za-z]+){1,4}[ ]\d{5}\b))[ ]{{town}}(?![:@]|[ ]\d{1,4}\b) ){0,3}
      (?: \.?,?[ ]{{zip}} | [ ][A-Z]{1,2}\d[A-Z\d]?\b(?:[ ]\d[A-Z]\d\b)? )?
    examples:
      match:
        - {text: "at 482 Alder Fen Road, Apt 12B, Fernby tonight", found: "482 Alder Fen Road, Apt 12B, Fernby"}
        - {text: "Flat 2, Larch Court. Thanks", found: "Flat 2, Larch Court"}
        - "2041 County Road 17"
      no_match: [a 500 GB Hard Drive, in 2019 The Supreme Court ruled, the 2007 Bowling Green season]

  - id: address.street.lower_case
    type: ADDRESS
    description: US or UK address typed in lower case
    trigger: |
      [ ](?:street|avenue|boulevard|road|lane|parkway|terrace|crescent|st|ave|blvd|rd|ln|pkwy|drive|dr|court|ct|way|close|place|loop|circle|grove|gardens)\b
      | [ ](?i:{{state}})[ ]\d{5}\b | [ ][a-z]{1,2}\d[a-z\d]?[ ]?\d[a-z]{2}\b
    pattern: |
      {{front}} (?:{{unit}},?[ ](?:[a-z]{2,20},?[ ]){0,3})? {{house}},?[ ]
      (?: (?:{{not_street_word}}[a-z]{1,20},?[ ]){2,8}? (?!in|or|me|id|ok|ms)(?i:{{state}}[ ]{{zip}}|{{postcode}})
        | (?:{{not_street_word}}(?:[A-Za-z][a-z]{0,20}|\d{1,3}(?:st|nd|rd|th))[ ]){1,3}
          (?: (?=[a-z]){{plain_kind}}
            | (?:drive|dr|court|ct|way|close|place)(?=,?[ ](?:apt|unit|suite|flat|\#))
            | (?<=\b(?:at|to)[ ]\d{1,6}[ ][a-z]{5,20}(?<!s|ing|ed)[ ])(?:drive|court|close|loop|circle|grove|way|place|gardens) )\b
          (?:\.?,?[ ]{{unit}})?
          (?: (?:,?[ ][A-Za-z]{2,20}){0,3},?[ ](?i:{{state}}[ ]{{zip}}|{{postcode}})
            | ,[ ][a-z]{3,20}(?:[ ][a-z]{3,20})?,[ ](?!in|or|me|hi|ok)(?i:{{state}})\b )? )
    examples:
      match:
        - {text: i live at 77 w 5th st apt 3 now, found: 77 w 5th st apt 3}
        - {text: cab from 41 larch fen fernby ng3 0zz please, found: 41 larch fen fernby ng3 0zz}
      no_match: [2 miles down the road, 3 rows for order id 48213]

  - id: address.block
    type: ADDRESS
    description: US or UK address over several lines, as on an envelope
    multiline: true
    trigger: '(?:^|[ ]){{postcode}} | [ ](?:{{state}}|{{state_name}})[ ]{1,2}\d{5}\b'
    pattern: |
      (?:^|(?<=[:"]))[ \t>]{0,20}
      (?P<value>(?:{{unit}}|{{house}},?[ ][A-Z0-9]|{{town}}[ ](?:Cottage|House|Farm|Lodge|Barn)\b)[^\r\n\t:"=|]{0,50}?) ,?[ ]?\r?\n
      (?:[ \t>]{0,20}(?P<value>{{unit}}|(?:{{house}}[ ])?{{town}}(?:,[ ]{{town}})?) [,.]?[ ]?\r?\n){0,4}
      [ \t>]{0,20}(?P<value>(?:{{town}},?[ ]{1,2}){0,3}(?:{{postcode}}|(?<=\b(?:{{state}}|{{state_name}})[ ]{1,2}){{zip}}))
    examples:
      match:
        - {text: "Ana Ruiz\n6 Glebe Fen\nFernby\nSY8 0ZZ\nThanks", found: [6 Glebe Fen, Fernby, SY8 0ZZ]}
        - {text: "731 ALDER FEN CT\r\nFERNBY TX 77494", found: [731 ALDER FEN CT, FERNBY TX 77494]}
      no_match: ["2 Items\nTotal\n77494"]

  - id: address.last_line
    type: ADDRESS
    description: The town and ZIP code, or the flat, on a line of their own
    trigger: ',[ ]{{state}}[ ]{1,2}\d{5}\b | ^[ \t]*(?i:apt|apartment|flat|suite)'
    pattern: '(?<![\w-]){{town}},[ ](?!ID|PR){{state}}[ ]{1,2}{{zip}} | (?<=^[ \t]{0,20})(?=(?i:apt|apartment|flat|suite)[ .]){{unit}}(?=,?[ \r]?$)'
    score: 0.6
    examples:
      match: ["Fernby, OR 97219-1234", Apt 12B]
      no_match: ["Portland, OR", "OK, ID 12345678"]

  - id: address.continental
    type: ADDRESS
    description: German, Dutch, French, Spanish or Italian street with its number
    trigger: '(?:tra(?:ß|ss)e|tr\.|weg|gasse|platz|allee|straat|laan|gracht)[ ]\d | \d,?[ ](?:[Rr]ue|avenue|boulevard|chemin|impasse)[ ] | (?:Calle|Avenida|Via|Viale|Piazza|Rua)[ ][A-Zd]'
    pattern: |
      (?<![\wÀ-ɏ-])
      (?: (?:[A-ZÄÖÜ][A-Za-zß-ÿ-]{2,30}(?:stra(?:ß|ss)e|str\.|weg|gasse|platz|allee|straat|laan|gracht)|{{name}}[ -]Str(?:a(?:ß|ss)e|\.))[ ]\d{1,4}[a-z]?\b
        | \d{1,4},?[ ](?:[Rr]ue|avenue|boulevard|chemin|impasse)[ ]{{particles}}{{name}}(?:[ ]{{name}}){0,2}
        | (?:Calle|Avenida|Via|Viale|Piazza|Rua)[ ]{{particles}}(?:{{name}},?[ ]){1,3}\d{1,4}\b(?=,[ ]\d{5}) )
      (?:,?[ ]\d{4,5}(?:[ ][A-Z]{2})?[ ]{{name}})?
    examples:
      match: ["Fernstraße 12, 10115 Berlin", "12 rue de la Fougère, 75002 Paris", "Via Felce 3, 20121 Milano"]
      no_match: [Via Gateway 2, 3 avenue options]

  - id: address.vcard
    type: ADDRESS
    description: Address on a vCard, to its postcode
    trigger: 'ADR[;:]'
    pattern: '^(?:item\d{1,2}\.)?ADR(?:;[^:]{1,100})?: (?:(?P<value>[^;<\r]{1,200})?;){6}'
    examples:
      match: [{text: "ADR;TYPE=HOME:;;Wren Cottage;Fernby;;97219;USA", found: [Wren Cottage, Fernby, "97219"]}]
      no_match: ["ADR;TYPE=HOME:;;;;;;"]

  - id: uk.postcode
    type: POSTCODE
    description: UK postcode, which narrows an address to a few doors
    pattern: '(?<![\w-]) (?=\w{2,4}[ ]) {{postcode}}'
    score: 0.55
    examples:
      match: [SW9 0ZZ]
      no_match: [RTX4 8GB1, SW90ZZ]

  - id: field.address
    type: ADDRESS
    description: Address after a label
    labels: [address, addr, address line, street, ship to, bill to, deliver to, dizhi, 地址, 住址, 住所, 住所地, 居住地,
             户籍地, 现住地]
    pattern: |2
        (?=[^\s,，。；;"]{0,40}?(?:[路街巷道村组屯弄号號栋幢座室楼樓苑园園]|小区|大厦|公寓|胡同))
        {{han}} (?:(?!电话|手机|联系|邮编|收件|姓名)[\u3400-\u9fffA-Za-z0-9\#()（）·-]|[ ](?={{han}}{1,12}[\d市区县路街]|\d{1,4}[号栋幢室单]))
        {4,100} (?<!1[3-9]\d{9}) (?![:：])
      | (?<=["']) (?=[^"]{0,80}?\d)(?=[^"]{0,80}?[A-Za-zß]{3}) (?![^"]{0,80}?(?:@|://|\{|\b0x)) [\wÀ-ɏ\#.,/-]{1,40}[ ][^"\\]{1,120}?(?=["']\s?(?:[^\w\s]|$)|")
      | (?:{{unit}},?[ ])? {{house}},?[ ](?:(?:rue|via|calle|avenue)[ ])?(?:{{word}}|\d{1,3}(?:st|nd|rd|th))
        (?:(?:,|(?<!\w{5}\.))[ ](?:{{word}}|[\d\#][\w-]{0,9})(?![\w@]|[ ]?[:=]|-\d{3}-)){0,12} (?<!\.)
      | (?:{{word}}[ ]){0,2}[A-Z][a-zß-ÿ]{0,24}(?:stra(?:ß|ss)e|str\.|weg|gasse|platz|straat|gatan|vej)[ ]{{house}}(?:,[ ]\d{4,5}[ ]{{town}})?
    against: [ip, mac, email, e mail, mail, web, url, server, remote, local, host, bind, listen, memory, wallet,
              contract, 邮箱, 邮件, 网络, 链接, 下载, 接口, 请求, 服务器, 内存, 图片, 网站, 项目, 仓库]
    score: 0.7
    examples:
      match:
        - {text: 收货地址：青桐大学东区宿舍楼下驿站，放门口, found: 青桐大学东区宿舍楼下驿站}
        - {text: '"billingAddress":"Fernweg 3, 10115 Berlin"', found: "Fernweg 3, 10115 Berlin"}
        - {text: "Address: 12 Larkfield, Fernby Phone: none", found: "12 Larkfield, Fernby"}
      no_match: ["address=0x7ffe12", "地址：浙江省杭州市", "下载地址：见第3号附件", "addr=10.1.2.3:80"]
