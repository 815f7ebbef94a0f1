# The speakers of exported chats, whose place in a line gives them away. A log has its level or its module in the
# same place, which the validator `speaker` lets through. Every example is invented.
version: 1
flags: ax
define:
  day: '\d{1,4}[-/.]\d\d?[-/.]\d{1,4}'
  half_of_day: '[ \u202f]?[AaPp]\.?[ \xa0]?[Mm]\.?'
  minute: '(?:[上下中]午|早上|晚上|凌晨)?[ ]?\d\d?:\d\d'
  second: '{{minute}}:\d\d{{half_of_day}}?'
  name: '[^\s:：<>\[\]()（）=/\\|{}"][^\t\r\n:：<>\[\]=/\\|{}"]{0,39}?(?<![ ])'
  nick: '[A-Za-z_\[\\^{|`][\w\[\]\\^{|}`-]{1,29}+'
  stamp: '^(?:\[?(?:{{day}}[T ]|[A-Z][a-z]{2}[ ]\d\d[ ])?\d\d?:\d\d(?::\d\d)?(?:[+-]\d{4}|Z)?\]?[ \t]{1,3})'
  irc_event: '(?:\*{1,3}|-!-|-->|<--|===)[ \t]'

rules:
  - id: chat.speaker
    type: PERSON
    description: The speaker of a line from WhatsApp, Telegram, Discord, LINE, Pidgin, Zoom or subtitles
    trigger: |
      [ 午上晨]\d\d?:\d\d(?:[ \u202f][AaPp][.\xa0 Mm]+)?[ ]-[ ] | ^\u200e?\[\d+[-/.]\d+[-/.]\d+(?:,|[ ][上下中早晚凌]|[ ]\d+:\d+[ \]]) | ,[ ]\[\d+[./]\d
      | ^\(\d+:\d | ^\d+:\d\d\t | \d[\t ]+From[ ] | <v[ ]
    pattern: |2
        ^\ufeff?\u200e? (?: {{day}},?[ ]{{minute}}{{half_of_day}}?[ ]-[ ] | \[{{day}}(?:,[ ]|[ ](?!\d)){{second}}\][ ] | \({{second}}\)[ ] )
        (?:~[ \u202f]?)? (?P<value>{{name}}) [:：](?:[ ]|\r?$)
      | ^(?P<value>{{name}}),[ ]\[{{day}}[ ]{{minute}}(?::\d\d)?{{half_of_day}}?\]\r?$
      | ^\[{{day}}[ ]{{minute}}{{half_of_day}}?\][ ](?P<value>(?=\S+\r?$|.*\#\d{4}\r?$){{name}})\r?$
      | ^\d\d?:\d\d\t(?P<value>{{name}})\t
      | ^(?:{{day}}[ ])?\d\d:\d\d:\d\d[\t ]{1,2}From[ ]{1,2}(?P<value>{{name}})(?=[ ]{1,2}[Tt]o[ ][^:]{1,60}:|[ ]:)
      | <v[ ](?P<value>{{name}})>
    validator: speaker
    score: 0.65
    examples:
      match:
        - {text: "3/14/24, 9:05 PM - Teodor Vasq: see you at six", found: Teodor Vasq}
        - {text: "[14/03/2024, 21:05:09] ~ bibi_okon: ok", found: bibi_okon}
        - {text: "2024/3/14 晚上9:05 - 青桐小鹿: 好的", found: 青桐小鹿}
        - {text: "Okonjo, [14.03.24 21:05]", found: Okonjo}
        - {text: "[3/14/2024 9:05 PM] quillfern#4821", found: "quillfern#4821"}
        - {text: "(21:05:09) zrenner: hello", found: zrenner}
        - {text: "21:05\tmiyu\tgood night", found: miyu}
        - {text: "10:02:33 From tokoye to Everyone:", found: tokoye}
        - {text: "<v Ngozi Adeyemi>Good morning</v>", found: Ngozi Adeyemi}
      no_match:
        - "[3/14/2024, 9:05:09 PM] TypeError: x is undefined"
        - "14/03/2024 21:05 - WARN: disk is full"
        - "[3/14/2024, 9:05:09 PM] Database: connected"
        - "2024-03-14 21:05:09 - kubelet: started"
        - "3/14/24, 9:05 PM - Messages and calls are encrypted. Learn more: tap here"

  - id: chat.named
    type: PERSON
    description: Somebody who joins, leaves or changes a WhatsApp group
    trigger: '\d:\d\d(?:[ \u202f][AaPp][.\xa0 Mm]+)?[ ]-[ ][^:]*(?:added|removed|left|joined|created|changed)'
    pattern: |
      (?<=^{{day}},?[ ]{{minute}}{{half_of_day}}?[ ]-[ ]\u200e?)
      (?P<value>{{name}})(?=[ ](?:(?:added|removed)[ ][^:]{1,60}$|left\r?$|joined[ ]using|created[ ]group|changed[ ](?:the|this)[ ](?:subject|group)))
      | (?<=^{{day}},?[ ]{{minute}}{{half_of_day}}?[ ]-[ ][^:]{1,40}[ ](?:added|removed)[ ](?:[^:]{1,200}(?:,|[ ]and)[ ])?)
        (?P<value>{{name}})(?=,[ ]|[ ]and[ ]|\r?$)
    validator: speaker
    score: 0.6
    examples:
      match:
        - {text: "3/14/24, 9:05 PM - okonjo added Zuri Vasq and bibi", found: [okonjo, Zuri Vasq, bibi]}
      no_match: ["3/14/24, 9:05 PM - You were added", "14/03/2024 21:05 - Job removed 14 files"]

  - id: chat.qq
    type: ACCOUNT
    description: The nickname and the number above a message from QQ, and whom the chat is with
    trigger: ':\d\d[ ][^:]*(?:\(\d{5,11}\)|<[\w.-]+@[\w.-]+>)[ ]*\r?$ | ^消息对象'
    pattern: |2
        ^\d{4}[-/]\d\d?[-/]\d\d?[ ]{{second}}[ ](?!(?:INFO|DEBUG|WARN|ERROR|TRACE)|\[|(?:[!-~]+[ ]){3}) (?:【[^】]{1,8}】)?
        (?P<value>[^\r\n:：<]{0,24}?) (?: (?<![\w.]{21})\((?P<value>[1-9]\d{4,10})\) | <[\w.-]{1,60}@[\w.-]{1,60}> ) [ ]{0,4}\r?\n (?!\d{4}[-/]\d\d?[-/]\d)
      | ^消息对象[:：](?P<value>[^\r\n<]{1,40})
    multiline: true
    score: 0.65
    examples:
      match:
        - {text: "2024-03-14 9:05:09 【潜水】半糖去冰(704910000)\n在吗", found: [半糖去冰, "704910000"]}
        - {text: "消息对象:半糖去冰", found: 半糖去冰}
      no_match:
        - "2024-03-14 21:05:09 started worker(48213)\n2024-03-14 21:05:10 ready"
        - "2024-03-14 21:05:09 ERROR lost(48213)\n  at main"

  - id: chat.heading
    type: ACCOUNT
    description: A nickname beside the time, above a message that a blank line ends, as WeChat and QQ write them
    trigger: '^\d{4}[-/]\d+[-/]\d+[ ]\d+:\d\d:\d\d[ ]+[^\s:]+\r?$ | ^[^\s:]+[ ]+\d{4}[-/]\d+[-/]\d+[ ]\d+:\d\d:\d\d\r?$'
    pattern: |
      (?<=\A|[\n\x00]\r?\n|={8}\r?\n)
      (?: \d{4}[-/]\d\d?[-/]\d\d?[ ]{{second}}[ ]{1,2}(?P<value>[^\s:：()<>\[\]=]{2,20}) | (?P<value>[^\s:：()<>\[\]=]{2,20})[ ]{1,2}\d{4}[-/]\d\d?[-/]\d\d?[ ]{{second}} )
      (?= \r?\n (?:[^\s\d\x00][^\n]{0,300}\n){1,8} \r?(?:\n(?:[^\s:]{1,20}[ ]{1,2})?\d{4}[-/]\d|\n{0,2}(?:\Z|\x00)) )
    multiline: true
    validator: speaker
    score: 0.6
    examples:
      match:
        - {text: "2024-03-14 21:05:09 半糖去冰\n在吗\n\n2024-03-14 21:06:00 zrenner\n在\n", found: [半糖去冰, zrenner]}
        - {text: "半糖去冰 2024/3/14 21:05:09\n在吗\n\n", found: 半糖去冰}
      no_match:
        - "2024-03-14 21:05:09 启动完成\n2024-03-14 21:05:10 监听端口\n"
        - "2024-03-14 21:05:09 NullPointerException\nat main\n\n"

  - id: chat.irc.speaker
    type: ACCOUNT
    description: A nickname that speaks, acts or is spoken to in an IRC log
    trigger: '\d[\]Z]?[ \t]+(?:<[ @+%]?[A-Za-z_][^ >]*>|\*[ ][A-Za-z])'
    pattern: |2
        (?<={{stamp}}) (?: <[ @+%]?(?P<value>{{nick}})>(?=[ \t]|\r?$) | \*[ ](?P<value>{{nick}})[ ] )
      | (?<={{stamp}}<[ @+%]?[^\s<>]{2,30}>[ \t]) (?P<value>{{nick}}) (?=:[ ]|,[ ](?<=[\d_],[ ]))
    validator: speaker
    score: 0.65
    examples:
      match:
        - {text: "2024-03-14T21:05:09+0000 <@zrk> qx7_: try again", found: [zrk, qx7_]}
        - {text: "[21:05]  * okonjo nods", found: okonjo}
      no_match: ["21:05:09 <warn> link is down", "21:05:09 <main> note: started", "21:05:09 <Thread-12> done"]

  - id: chat.irc.event
    type: ACCOUNT
    description: A nickname that joins, leaves or changes in an IRC log, and its host
    trigger: '[ ](?:has[ ](?:joined|left|quit)|is[ ]now[ ]known[ ]as|sets[ ]mode) | \*[ ](?:Joins|Parts|Quits):'
    pattern: |
      (?: {{stamp}} | ^ ) {{irc_event}}
      (?: (?P<value>{{nick}}) (?:[ ][(\[](?P<value>[^\s@]{1,30}@[^\s)\]]{1,100})[)\]])?
          [ ](?: has[ ](?:(?:joined|left)(?:[ ]\(?\#|\r?$)|quit) | sets[ ]mode | is[ ]now[ ]known[ ]as[ ](?P<value>{{nick}}) )
        | (?:Joins|Parts|Quits):[ ](?P<value>{{nick}})[ ]\((?P<value>[^\s@]{1,30}@[^\s)]{1,100})\) )
    score: 0.7
    examples:
      match:
        - {text: "21:05 -!- match [~zr@dsl-4.fernway.org] has joined #ferns", found: [match, ~zr@dsl-4.fernway.org]}
        - {text: "[21:05:09] *** zrk_ is now known as zrk", found: [zrk_, zrk]}
      no_match: ["21:05:09 worker has joined the pool", "* Support has left the building"]
