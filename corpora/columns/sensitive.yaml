# Columns that identify nobody, and yet say what people most want kept private. They are flagged, and not masked.
#   names            a column's name or comment has one of these. Spaces, case and plurals do not count.
#   names_of_people  the same, but these have other meanings too, so they count only in rows of people
#   values           or most of its values are among these, in lower case
health:
  names: [diagnosis, diagnoses, dx, icd, disease, illness, symptom, allergy, allergies, medication, prescription,
          medical history, medical condition, health condition, health status, mental health, disability, hiv, hepatitis,
          cancer, diabetes, pregnant, pregnancy, blood group, blood type, blood pressure, bmi, smoker, smoking,
          vaccination, comorbidity, chief complaint, lab result, zhen duan, ji bing, bing shi, bing qing, guo min,
          诊断, 疾病, 病史, 病情, 病名, 病症, 症状, 主诉, 过敏, 处方, 用药, 残疾, 血型, 血压, 怀孕, 健康状况, 核酸结果]
  names_of_people: [condition, treatment, drug, medicine, rx, therapy, surgery, vaccine, test result, heart rate,
                    glucose, cholesterol, 治疗, 药品, 手术, 疫苗, 体温, 心率]
  values: [asthma, diabetes, hypertension, cancer, depression, flu, influenza, hiv, obesity, arthritis, pneumonia,
           高血压, 糖尿病, 哮喘, 抑郁症, 肺炎, 冠心病, 感冒]
religion:
  names: [religion, religious, faith, zong jiao, 宗教, 信仰]
  names_of_people: [denomination, creed, church, baptism]
  values: [christian, catholic, protestant, muslim, islam, jewish, hindu, buddhist, sikh, atheist, agnostic, orthodox,
           佛教, 道教, 基督教, 天主教, 伊斯兰教]
ethnicity:
  names: [ethnicity, ethnic, racial, caste, min zu, 民族, 种族, 族裔]
  names_of_people: [race, tribe, nation, mz, skin colour, skin color]
  values: [caucasian, asian, hispanic, latino, african american, native american, pacific islander, 汉族, 回族, 满族, 壮族,
           藏族, 苗族, 维吾尔族, 蒙古族, 土家族]
politics:
  names: [political, politics, party affiliation, union member, union membership, trade union, voted for,
          zheng zhi mian mao, zzmm, 政治面貌, 党派, 入党]
  names_of_people: [party, vote, 党员]
  values: [democrat, republican, labour, conservative, libertarian, 党员, 中共党员, 预备党员, 团员, 共青团员, 群众]
sex life:
  names: [sexual, sexuality, sex life, gender identity, transgender, lgbt, contraception, 性取向, 性生活, 性史]
  names_of_people: [orientation]
  values: [heterosexual, homosexual, bisexual, gay, lesbian, asexual, 异性恋, 同性恋, 双性恋]
biometrics:
  names: [biometric, face template, face embedding, face encoding, face feature, face vector, faceprint, voiceprint,
          voice print, iris scan, iris code, retina scan, palm print, finger template, fingerprint template, dna,
          genotype, genetic, zhi wen, 人脸特征, 声纹, 虹膜, 基因, 生物特征]
  names_of_people: [fingerprint, iris, 指纹, 人脸]
pay:
  names: [salary, wage, net pay, gross pay, base pay, basic pay, hourly pay, pay rate, pay grade, remuneration, gong zi,
          xin zi, 工资, 薪资, 薪酬, 薪水, 月薪, 年薪, 底薪]
  names_of_people: [income, earnings, compensation, bonus, commission, hourly rate, sal, 收入, 奖金, 提成]
