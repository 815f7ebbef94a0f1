# Addresses of machines. Every example is invented.
version: 1
flags: ax
define:
  octet: '25[0-5]|2[0-4]\d|[01]?\d?\d'
  ipv4: '(?:{{octet}}\.){3}{{octet}}'
  # Object identifiers of X.500, LDAP and key algorithms. Each is also somebody's address.
  oid: '2\.5\.(?:29|[12468]|1[38]|21)\.\d\d? | 1\.3\.(?:6\.1|101\.11\d|132\.\d\d?|14\.3|36\.\d) | 2\.23\.(?:140|133|42)\.\d'
  before_address: '(?i:\b(?:ip\w*|addr\w*|host\w*|client|peer|remote|from|src|dst|source|dns|gateway|proxy)|来自|地址|_ip|IP)\W{1,4}|//|@|^\W'
  degrees: '-?1?\d?\d\.\d{4,}'
  hex: '[0-9A-Fa-f]'

rules:
  - id: ipv4
    type: IP
    description: IPv4 address, less 0.0.0.0 and netmasks
    pattern: |
      (?<![0-9A-Za-z]) (?=\d{1,3}\.\d{1,3}\.\d) (?<![0-9]\.) (?!0\.|255\.)
      (?<!(?<![/\w.-])[A-Za-z_][\w.-]{0,30}(?<=[A-Z][\w.-]{0,30})/)  # Chrome/124.0.0.0
      (?<![A-Za-z\]][ ]?(?:[=~<>!]=)[ ]?|\.NET[ ]CLR[ ]|\brv:)
      (?!(?<=[a-z]-|[ ][a-z]{2,20}/)(?<!\b(?:ip|host|from|client|node|nio)[-/])\d\.\d\d?\.\d\d?\.)  # opencv-4.9.0.80
      (?!(?={{oid}}(?!:?\d))(?<!^|{{before_address}}))
      {{ipv4}}
      (?!\.\d(?!\d{0,4}(?:[ ]>|:[ ])))  # a longer version, but not the port that tcpdump prints
      (?![.-](?i:jar|zip|tar|tgz|exe|dll|whl|rpm|deb|final|release|snapshot|beta|alpha|rc\d)\b|[ ]?版)
      (?![0-9A-Za-z])
    score: 0.7
    context: [ip, client, remote, host, addr, from, 地址]
    against: [version, ver, v, build, release, firmware, kernel, driver, upgrade, patch,
              section, chapter, clause, oid, chrome, firefox, opera, curl, nginx, openresty, java, sdk,
              jar, war, oracle, db2, websphere, weblogic, tomcat, windows, bios, framework, assembly, installed, bump,
              upgrade to, upgraded to, update to, updated to, bump to, 升级到, 更新到,
              版本, 内核, 补丁, 固件, 驱动, 升级, 更新, 章节, 第]
    # No version has a port or such high numbers, and a colon after a verb or a program starts its message.
    certain: |2
        [\d.]+(?::\d{2,5}|/\d\d?)\b | \d+\.\d{3}\. | (?:[4-9]\d|\d{3})\.[1-9]
      | (?<=(?i:upgrade|patch|driver|kernel|nginx|openresty|curl|tomcat|更新|升级)[:：][ ]?)
      | (?<=(?i:\b(?:ip|address|dns|gateway|record|route)\b|地址).{1,30})
    examples:
      match:
        - {text: 从117.136.42.9登录, found: 117.136.42.9}
        - {text: "http://10.1.2.3:8080/ db/10.1.2.4", found: [10.1.2.3, 10.1.2.4]}
        - {text: "blockMap updated: 10.2.14.3, nginx 10.2.14.4:80", found: [10.2.14.3, 10.2.14.4]}
        - {text: "DNS record updated to 10.2.14.3 from 2.5.29.17", found: [10.2.14.3, 2.5.29.17]}
      no_match: [upgraded to 10.2.14.3, keyUsage 2.5.29.15, Chrome/124.0.0.0, 版本号10.2.14.3, "1.3.6.1.4.1", "256.1.2.3", "pkg==4.2.1.7", lib-4.2.1.7.jar, 0.0.0.0]

  - id: ipv6
    type: IP
    description: IPv6 address
    pattern: |
      (?<![0-9A-Za-z_]) (?<!::|\d{5}:)
      (?: (?:{{hex}}{1,4}:){7}{{hex}}{1,4} (?<!(?:\b{{hex}}{2}:){7}{{hex}}{2})  # pairs are a fingerprint
        | (?:{{hex}}{1,4}:){1,7} : (?:{{ipv4}}|{{hex}}{1,4}(?::{{hex}}{1,4}){0,5})?
          (?<=\d.{0,38}) (?<={{hex}}{4}:.{0,38})  # not Face::add, nor the slice [1::2]
        | (?<![)>:]|\w\[) :: (?:(?i:ffff):(?:{{ipv4}}|{{hex}}{1,4}:{{hex}}{1,4})|1) )
      (?!\(|::) (?![0-9A-Za-z_])
    validator: ipv6
    examples:
      match:
        - {text: "[2a02:8108:96c0:1f4::7]:51442", found: "2a02:8108:96c0:1f4::7"}
        - {text: "addr:2001:db8:0:0:0:ff00:42:8329", found: "2001:db8:0:0:0:ff00:42:8329"}
        - "::ffff:86.142.73.9"
      no_match: ["Face::add", "x[1::2] y[::1]", "12:34:56", "std::vector"]

  - id: mac
    type: MAC
    description: Hardware address
    pattern: |
      (?<![0-9A-Za-z]) (?<!\b{{hex}}{2}[:-])
      (?: {{hex}}{2}(?::{{hex}}{2}){5} | {{hex}}{2}(?:-{{hex}}{2}){5} (?<=[A-Fa-f].{0,16}|\b00.{15})
        | {{hex}}{4}\.{{hex}}{4}\.{{hex}}{4} (?<=[A-Fa-f].{0,13}) )
      (?![:-]{{hex}}{2}\b) (?![0-9A-Za-z])
    examples:
      match: ["3C:22:FB:00:41:D7", "3c-22-fb-00-41-d7", "3c22.fb00.41d7"]
      no_match: ["24-05-17-09-12-44", "3C:22:FB:00:41:D7:11:09:AA"]

  - id: access_log.host
    type: HOSTNAME
    description: The visitor's host name in an access log
    pattern: '^(?P<value>[\w.-]{0,200}[A-Za-z][\w-]{0,62})[ ]-[ ]\S{1,64}[ ]\[\d\d/'
    examples:
      match: [{text: 'dial-7.fernway.org - - [01/Aug/1995:00:00:01 -0400] "GET /"', found: dial-7.fernway.org}]
      no_match: ['shop.fernway.org 10.1.2.3 - - [01/Aug/1995:00:00:01 -0400] "GET /"']

  - id: access_log.user
    type: ACCOUNT
    description: The signed-in user in an access log or an authentication log
    trigger: '[ ]-[ ][^ "-][^ ]*[ ]\[\d | (?:password|publickey)[ ]for[ ] | (?:nvalid|for|ticating|from)[ ]user[ ] | sudo:[ ]'
    pattern: |2
        [ ]-[ ](?P<value>[^\s"-]\S{0,63})[ ]\[\d\d/[A-Z]
      | (?:(?:password|publickey)[ ]for(?:[ ]invalid[ ]user)?|Invalid[ ]user)[ ](?P<value>\S{1,64})[ ]from[ ]
      | (?:(?:opened|closed|denied|failed)[ ]for|authenticating|(?:from|by)[ ]invalid|Disconnected[ ]from)[ ]user[ ]["']?(?P<value>[A-Za-z][\w.-]{1,63})
      | sudo:[ ]{1,8}(?P<value>[a-z][\w.-]{1,31})[ ]:[ ]
    validator: account
    score: 0.6
    examples:
      match:
        - {text: '10.1.2.3 - aruiz [01/Aug/1995:00:00:01 -0400] "GET /"', found: aruiz}
        - {text: Accepted publickey for aruiz from 10.1.2.3, found: aruiz}
        - {text: "Access denied for user 'aruiz'@'db'", found: aruiz}
      no_match: ['10.1.2.3 - - [01/Aug/1995:00:00:01 -0400]', Failed password for root from 10.1.2.3]

  - id: coordinate
    type: COORDINATE
    description: Position in a URL or a log, precise enough to find a house
    pattern: |2
        (?: (?:(?<![A-Za-z])l|L)(?:at|ng|on|atitude|ongitude) | [经纬]度 ) ["']?[=:：][ ]?["']? (?P<value>{{degrees}})
      | (?i:location|gps|coords?|coordinates|geo|lat_?l(?:ng|on)|maps[/?][@q]|坐标|定位|位置|经纬度) ["']?[=:：]?[ ]?["'(]?
        (?P<value>{{degrees}}) [,，][ ]? (?P<value>{{degrees}})
    score: 0.6
    examples:
      match:
        - {text: "?lat=39.90421&lng=116.40739", found: ["39.90421", "116.40739"]}
        - {text: '{"userLat": 39.90421} GPS: 37.77492, -122.41941', found: ["39.90421", "37.77492", "-122.41941"]}
      no_match: ["lat=39.9", "flat=12.34567"]
