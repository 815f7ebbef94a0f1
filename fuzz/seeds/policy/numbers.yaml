columns: {age: {use: clamp, top: 40}, phone: encrypt, email: {use: constant, value: x}}
rules:
  - {id: badge, type: BADGE, pattern: '(?i)(?<![a-z])B-(?P<value>\d{2,5}|[x-z]+?)\b', context: [badge], score: 0.6}
