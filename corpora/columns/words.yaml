# The words by which columns are classified, besides the labels of the rules (rules/fields.yaml).
# A name is judged by the longest entry that it ends in. Spaces, case and plurals do not count.

# Names that say too little in running text, and enough at the top of a column.
types:
  PERSON: [first name, last name, given name, family name, middle name, middle initial, maiden name, real name,
           true name, legal name, preferred name, birth name, surname, forename, fname, lname, mname, first nm, last nm,
           maiden, name on account, ship name, ship to name, bill to name, name first, name last, name middle,
           name given, name family, name full, firstn, lastn, salutation name, xm, xing ming, lxr, lian xi ren, shr,
           sjr, jbr, fzr, sqr, frdb, hzxm, khxm, ygxm, xsxm, lxrxm, zsxm, brxm, ysxm, jsr, czy, minit, mid name,
           sur name, christian name, other names, given, apellido, prenom, vorname, nachname, sobrenome, shou huo ren,
           shou jian ren, ji jian ren, fa huo ren, fu ze ren, jing ban ren, jing shou ren, shen qing ren, jian hu ren,
           zhen shi ming, fang zhu, fang dong, hu zhu, che zhu, real nm, person in charge, contact man, initials,
           create name, creat name, update name, modify name, opt name, audit name, check name, apply name,
           approve name, handle name, receive name, recv name, rcv name, send name, reply name, link name, card name,
           cc name, emergency name, nok name, account title, legal rep, std name, 姓名, 姓, 姓名拼音, 法人, 法人代表,
           称呼, 尊称]
  PHONE: [mob, phn, phno, telno, cellphone, mobilephone, handphone, tele, telefon, telefono, dh, yddh, gddh, bgdh, jtdh,
          sjhm, dhhm, lxfs, shou ji hao ma, dian hua hao ma, caller, callee, called number, calling number, mobil, mobi,
          moblie, phon, telphone, telephon, tphone, hotline, contact num, cont no, hp no, no hp, telp, celular, gsm,
          lian xi fang shi, chuan zhen, zuo ji, lxrsj, lxsj, mob no, ph no, contact way, cnumber, pnumber, from number,
          to number, ani, dnis, telecom, handy, portable, movil, sdt, so dien thoai, dien thoai, link way, telepon,
          telefone, phne nb, mob nb, fax nb, tlf, tfno, sj, viber, 号码, 手机号, 热线, 联系号码]
  EMAIL: [mail from, reply to, email id, mail id, mailbox, mailto, dzyx, dzyj, yxdz, dian zi you xiang, emial, eamil,
          gmail, correo, courriel, you jian, email add, email 地址, eml, e address, email adresse, 邮件]
  ADDRESS: [address, addr, adr, street, street name, street number, house number, house no, apartment, apt, domicile,
            residence, ship address, address line, addr line, po box, di zhi, zhu zhi, dz, jtdz, jtzz, xxdz, lxdz, txdz,
            hjdz, shdz, xzz, adress, addres, addrss, adresse, direccion, endereco, alamat, flat no, door no, house name,
            strasse, anschrift, road, hkdz, add, flat, hno, dia chi, indirizzo, place of residence, living place,
            landmark, strt nm, bldg nb, adr line, 地址, 住址, 住所, 门牌, 门牌号, 居住地, 现居地, 户籍所在地, 收货地, 街道地址, 户口所在地, 现住址]
  CN_ID: [idcard, id card code, sfzjh, sfzjhm, gmsfhm, shen fen zheng hao, shen fen zheng hao ma, id card id,
          identity code, shen fen zheng id, sfid]
  BANK_CARD: [pan, ccn, yhzh, skzh, fkzh, yhk, yin hang ka, yin hang ka hao, bank no, bank acct, acc no, acc num,
              acc number, account num, ac no, accno, ka hao, bank num, cc no, dbtr acct, cdtr acct,
              beneficiary account, payee account, payer account, from account, to account, 对公账号, 开户账号]
  ID_NUMBER: [identity no, credentials no, credential no, travel doc no, travel document number, id doc no, dl no,
              dl num, dl number, visa no, visa number, permit no, permit number, ni, jszh, tax no, tax number,
              taxpayer id, nic, cnic, nric, nid, nin, dni, cpf, curp, bvn, nik, ktp, pesel, bsn, aadhar, adhar, adhaar,
              pan card, fed id, gov id, govt id, government id, id proof no, id proof number, zheng jian hao,
              zheng jian hao ma, jia shi zheng, sbkh, ss no, ss num, ss number, id code, cert num, ic, ic no, ic number,
              mykad, pan no, sss, philhealth, pag ibig, gsis, nhif, nssf, kra pin, uan, pf no, esi no, epf no, npwp,
              cmnd, cccd, dl, prvt id, 社会保障号, 社会保障号码]
  BIRTH_DATE: [dob date, birth dt, birth time, date birth, born on, born at, bdate, birthdt, csny, chu sheng ri qi,
               birth of date, brithday, birthdata, fecha nacimiento, chu sheng nian yue, born date, bod, brth dt,
               brth date, bth dt, dt of birth, were you born, geburtsdatum, geburtstag, naissance, nacimiento,
               nascimento, born day, tgl lahir, tanggal lahir, ngay sinh, fecha nac, 生年月日]
  IP: [remote host, ip v4, ip v6, ipaddress, inet, last ip, reg ip, login ip, user ip]
  LICENSE_PLATE: [plate, car no, car number, vehicle no, vehicle number, cphm, hphm, che pai hao, che pai hao ma, rego,
                  vehicle reg no, car num, 车号]
  ACCOUNT: [username, user login, login, logon, nick, nickname, user nicename, handle, screen name, login account,
            user account, logon id, linkedin url, facebook url, twitter url, instagram url, github url, twitter,
            instagram, facebook, linkedin, github, weibo, alipay, alipay account, openid, unionid, wxid, yhm, yhmc,
            yong hu ming, ni cheng, nc, wxh, zhang hao, wei xin hao, dlm, dlzh, qq hao, author url, user url,
            profile url, personal url, upi id, vpa, google id, facebook id, twitter id, github id, apple id, netid, upn,
            user principal name, user acc, fb, fb link, insta, discord, msn, icq, yahoo, dingtalk, zfb, paypal id,
            external user id, 登录名称, 账号名称, 网名, 花名, 钉钉号, 账户名, 会员名, 支付宝, 旺旺]
  SECRET: [salt, password digest, crypted password, pass hash, passhash, pwdhash, pswd, psw, security answer,
           secret answer, password hint, password answer, recovery code, backup code, reset code, reset key,
           activation key, activation code, auth code, verify code, sms code, totp, cookie, jwt, session data,
           access code, security stamp, user pass, admin pass, login pass, pword, passw, pasword, passward, psd,
           contrasena, senha, passwort, dlmm, yhmm, security ans, upass, login key, pwd, otp seed, otp key, totp seed,
           totp key, mfa key, mfa seed, two factor key, seed phrase, mi ma, otp code, sec ans, kata sandi, mat khau,
           mot de passe, mdp, sifre, parola, haslo, wachtwoord, kou ling, 盐, 盐值, 密保答案, 密保]
  DEVICE_ID: [device no, device number, device sn, device serial, device uuid, device fingerprint, device identifier,
              gaid, 车架, 设备序列号, 设备标识, 设备唯一标识]
  RECORD_ID: [library card, loyalty card, member card, subscriber id, mrn id, ssn last, engine no,
              medical record number, chart no, chart number, inpatient no, outpatient no, admission no, insurance no,
              insurance number, insurance id, license number, license no, licence number, licence no, badge no,
              badge number, staff no, staff number, emp no, job no, job number, work no, stu no, roll no, roll number,
              membership no, membership number, member no, member number, loyalty number, voter id, npi, tin, sin,
              aadhaar, xh, gh, zkzh, ksh, ybkh, blh, zyh, mzh, xue hao, gong hao, roll id, enrollment no, enrolment no,
              matric no, matriculation number, admission number, frequent flyer, grbh, gravatar id, gravatar hash,
              wallet address, card fingerprint, identifier value, nis, nisn, nim, nip, lrn, prn, job num, 学籍辅号,
              发动机号, 就诊号, 体检号, 考号, 患者编号, 病人编号, 员工编号, 职工号, 档案号, 医保号, 就诊卡号, 会员卡号,
              学籍号, 考生号, 公积金账号, 执业证号, 资格证号, 个人编号]
  POSTCODE: [zipcode, postcode, postal, zip cd, post cd, pst cd, pstl cd, pstl code, postal cd, yzbm, yb, you zheng bian ma]
  COORDINATE: [latitude, longitude, lat, lng, lon, lat lng, lat lon, lng lat, gps, coordinate, coord, geolocation,
               jing du, wei du, 经度, 纬度, 经纬度, 坐标]

# These hold a name, but the words before them, or the table, must say whose.
names: [name, nm, nme, nam, full name, display name, short name, alias, mc, ming cheng, cname, ename, pname, sname,
        tname, khmc, nombre, nome, nama, nom, ming zi, 名称, 名稱, 名, 简称, 全称, 全名, 名字, 英文名, 中文名]

# A column named for one of these holds the person's name or account, unless it holds their key.
people: [user, usr, customer, cust, client, member, employee, emp, staff, person, people, personnel, patient, pat, pt,
         student, stu, pupil, teacher, instructor, professor, tutor, advisor, mentor, coach, doctor, physician, nurse,
         surgeon, dentist, contact, lead, prospect, subscriber, guest, visitor, passenger, traveler, traveller, driver,
         rider, courier, buyer, seller, oper, payer, payee, borrower, guarantor, tenant, landlord, resident, citizen,
         voter, donor, volunteer, applicant, candidate, attendee, participant, respondent, claimant, insured,
         policyholder, beneficiary, holder, cardholder, receiver, recipient, consignee, addressee, sender, owner,
         manager, supervisor, leader, boss, director, principal, agent, rep, representative, salesperson, salesman,
         cashier, clerk, worker, technician, engineer, inspector, operator, admin, administrator, author, creator,
         editor, modifier, updater, reviewer, approver, auditor, assignee, reporter, requester, submitter, handler,
         interviewer, recruiter, referrer, signer, witness, attorney, lawyer, player, athlete, reader, patron, spouse,
         father, mother, parent, guardian, child, children, dependent, kin, friend, relative, individual, alumni,
         faculty, linkman, man, by, account, assigned to, sold to, bill to, attn, who, yonghu, kehu, yuangong, xuesheng,
         huiyuan, huanzhe, nominee, referee, umpire, assistant, secretary, accountant, receptionist, pharmacist,
         therapist, counselor, counsellor, consultant, lecturer, trainer, trainee, intern, learner, graduate, officer,
         warden, librarian, chef, waiter, barber, stylist, mechanic, pilot, captain, conductor, farmer, depositor,
         investor, shareholder, complainant, victim, suspect, inmate, prisoner, offender, renter, occupant, purchaser,
         bidder, winner, poster, commenter, moderator, organizer, organiser, speaker, husband, wife, sibling, stud,
         counterparty, dbtr, cdtr, reciever, reciver, teller, stakeholder, sponsor person, caregiver, carer, elder, hr, usuario,
         cliente, empleado, ren yuan, guan li yuan, jiao shi, lao shi, yi sheng, hu shi, si ji, gu ke, ye zhu, zu ke,
         jia zhang, du zhe, jiao lian, chuang jian ren, cao zuo ren, shen he ren, fa bu ren, deng ji ren, tian jia ren,
         incharge, in charge, hod, dean, proprietor, ceo, founder, president, headmaster, landlady, pastor, priest,
         bride, groom, baby, deceased, donar, doner, dr, salesrep, cook, attendant, custodian, keeper, storekeeper,
         guard, surveyor, assessor, examiner, invigilator, evaluator, verifier, checker, preparer, issued to,
         allocated to, delivered to, paid to, requestor, responder, follower, uploader, inviter, invitee, promoter,
         commentator, replier, asker, questioner, blogger, writer, lessee, lessor, guaranter, surety, debtor, plaintiff,
         defendant, accused, judge, advocate, police, seeker, freelancer, labourer, laborer, maid, delivery boy, packer,
         consignor, registrar, repairer, maintainer, architect, photographer, nutritionist, physio, vet, midwife,
         anesthetist, radiologist, pathologist, specialist, practitioner, mbr, memb, cus, cst, tch, stf, mgr, mngr, psg,
         pax, contacter, contactor, operater, applyer, proposer, initiator, originator, recorder, registrant, inputer,
         transactor, saler, booker, orderer, roommate, classmate, son, daughter, kid, signatory, dao shi, dian zhang,
         zu hu, zhu hu, mai jia, lao ren, ban zhu ren, fu dao yuan, bing ren, fang ke, cheng ke, you ke, xiao yi,
         zhi yuan zhe, zhuan jia, 对方, 人, 员, 員, 者, 用户, 用戶, 客户, 客戶, 顾客, 学生, 學生, 考生, 老师, 教师,
         班主任, 导师, 家长, 医生, 医师, 护士, 司机, 骑手, 销售, 乘客, 旅客, 访客, 住户, 业主, 租客, 户主, 车主, 买家,
         经理, 主管, 领导, 店长, 组长, 员工, 職員, 职工, 客服, 配偶, 父亲, 母亲, 子女, 家属, 居民, 律师, 师傅, 花名册,
         通讯录, 名单, 宿管, 教练, 房主, 房东, 顾问, 助理, 院长, 校长, 主任, 班长, 技师, 护工, 主播, 会计, 出纳, 儿童,
         幼儿, 师, 导游, 团长, 村长, 社长, 站长, 厂长, 队长, 部长, 科长, 处长, 局长, 法官, 民警, 警官, 病患, 老板, 股东,
         监理, 卖家, 保姆, 月嫂, 嘉宾, 评委, 选手, 裁判, 教授, 博主, 楼主, 群主, 专家, 游客, 租户]

# Tables that are about people, though their names are no person's.
personal_tables: [address, addr, roster, payroll, directory, address book, registration, signup, enrollment,
                  job application, loan application, leave application, resume, enquiry, inquiry, contact us,
                  contact form, guest book, phone book, visitor book, order track, delivery track, login, jbxx, profile,
                  family, household, 地址, 档案, 简历, 报名]

# What these are called, and how they are described, is nobody's name.
things: [oauth client, api client, card, plant, animal, wine, food, race, match, tournament, attraction, scenic, park,
         museum, community, estate, flight, aircraft, vessel, origin, destination, centre, center, sponsor, product,
         prod, goods, item, sku, spu, category, cat, cate, subcategory, brand, catalog, genre, tag, label, topic,
         subject, film, movie, book, album, track, song, playlist, artist, video, game, course, lesson, class, major,
         program, exam, drug, medicine, medication, disease, diagnosis, procedure, test, dish, recipe, ingredient,
         material, part, component, equipment, asset, device, model, vehicle, car, plan, package, service, feature,
         option, attribute, attr, spec, property, unit, color, colour, size, style, coupon, promotion, campaign,
         advertise, ad, banner, activity, event, project, template, form, field, column, table, schema, database, db,
         index, file, folder, image, attachment, page, menu, role, permission, resource, module, app, application,
         system, server, domain, queue, job, step, stage, workflow, process, rule, policy, config, setting, param,
         parameter, dict, dictionary, type, kind, level, grade, tier, rank, status, state, reason, method, mode,
         channel, source, metric, currency, language, locale, country, nation, province, city, county, district, town,
         region, territory, area, zone, place, location, site, station, airport, port, route, building, room, ward,
         venue, hotel, restaurant, store, shop, branch, warehouse, factory, office, company, corp, organization,
         organisation, org, enterprise, business, firm, employer, supplier, vendor, merchant, manufacturer, publisher,
         carrier, shipper, airline, bank, hospital, clinic, school, college, university, department, dept, division,
         team, group, position, post, title, skill, holiday, shift, fund, stock, inventory, pet, breed, species,
         browser, os, function, action, operation, task, migration, repo, repository, pharmacy, gym, insurer, theatre,
         theater, cinema, stadium, arena, club, league, agency, institute, institution, academy, campus, hostel, dorm,
         dormitory, library, lab, laboratory, facility, outlet, market, mall, cafe, farm, depot, terminal, train, bus,
         stop, borough, village, suburb, municipality, continent, locality, neighborhood, neighbourhood, term, taxonomy,
         forum, board, thread, article, blog, news, notice, chapter, quiz, question, survey, poll, theme, plugin,
         widget, layout, block, slide, slider, carousel, gallery, media, report, dashboard, chart, trigger, scheduler,
         datasource, tax class, discount, voucher, gift, prize, award, badge, sport, meal, drink, fruit, flower, crop,
         tour, trip, festival, series, episode, edition, collection, specialty, speciality, specialization,
         specialisation, designation, qualification, semester, treatment, symptom, allergy, vaccine, amenity, tool,
         machine, software, platform, gateway, ledger, expense, privilege, authority, press, maker, bookstore,
         supermarket, highschool, subgroup, subdivision, workstation, datacenter, marketplace, workplace, delivery,
         shipping, express, logistics, timetable, schedule, reward, generic, sequence, election, traffic, scheme,
         protocol, payment, account type, leave, benefit, allowance, deduction, tax, fee, ticket type, seal, bucket,
         bean, tpl, nav, navbar, tab, button, btn, link, api, constant, variable, lock, cache, view, icon, font, prd,
         pdt, mfr, mfg, dest, distributor, shang pin, chan pin, wu pin, pin pai, fen lei, lei bie, ke cheng, ban ji,
         zhuan ye, tu shu, yao pin, cai pin, she bei, xiang mu, huo dong, jing dian, jiu dian, dian pu, cang ku,
         gong si, qi ye, dan wei, gong ying shang, shang jia, yi yuan, ke shi, xue xiao, xue yuan, bu men, gang wei,
         zhi wei, cheng shi, di qu, xiao qu, dian ying, chong wu, dw, sp, kc, bed, floor, wing, hall, section, stream,
         syllabus, classroom, degree, diploma, scholarship, canteen, cuisine, combo, topping, beverage, variant, uom,
         rack, shelf, container, fleet, truck, bike, scooter, engine, fuel, garage, slot, lane, seat, screen, concert,
         instrument, exercise, workout, diet, promo, bundle, addon, tariff, period, fiscal, faq, tutorial, novel,
         magazine, newspaper, poem, music, podcast, milestone, sprint, environment, cluster, node, network, subnet,
         vlan, interface, sensor, camera, printer, villa, tower, upazila, thana, taluk, tehsil, barangay, commune,
         prefecture, island, river, mountain, lake, beach, resort, spot, temple, church, mosque, parish, ministry,
         committee, council, constituency, charity, illness, surgery, therapy, fertilizer, pesticide, vegetable, snack,
         cake, cloth, fabric, shoe, toy, furniture, laptop, accessory, consumable, commodity, merchandise, subcat,
         classify, clazz, cls, dep, dpt, cmp, sch, hosp, crs, subj, proj, prj, prog, pkg, svc, itm, ctg, grp, perm,
         func, conf, cfg, dic, prov, ctry, twn,
         header, bldg, whs, veh, evt, catelog, catalogue, fang jian, ke fang, su she,
         lou dong, fang wu, che liang, che wei, qi cai, wu zi, yi miao, mei shi, shi pin, xian lu, sai shi, bi sai,
         she tuan, qiu dui, tao can, fu wu, shi juan, zi yuan, dian nao, configuration, lang, qi che, 快递, 物流, 厂牌,
         始发, 起点, 终点, 宝贝, 景点, 景区, 卡, 商品, 产品, 產品, 货品, 物料, 材料, 分类, 类别, 类目, 品牌, 标签, 课程,
         科目, 班级, 专业, 图书, 书, 药品, 疾病, 菜品, 菜, 设备, 资产, 套餐, 服务, 规格, 属性, 活动, 项目, 模板, 文件,
         菜单, 角色, 权限, 模块, 系统, 应用, 任务, 配置, 字典, 等级, 渠道, 国家, 省, 省份, 城市, 市, 区, 县, 区域, 地区,
         站点, 小区, 酒店, 门店, 店铺, 店, 仓库, 公司, 企业, 单位, 机构, 组织, 供应商, 商户, 商家, 厂家, 银行, 开户行,
         医院, 科室, 学校, 学院, 部门, 岗位, 职位, 品, 表, 宿舍, 楼栋, 楼, 房间, 教室, 车站, 线路, 影院, 影片, 电影,
         歌曲, 游戏, 餐厅, 食堂, 社团, 院系, 出版社, 厂商, 品牌商, 制造商, 经销商, 版块, 板块, 栏目, 专题, 文章, 广告,
         优惠券, 奖品, 礼品, 物品, 宠物, 车型, 车辆, 参数, 字段, 流程, 节点, 资源, 接口, 分组, 社区, 楼盘, 村, 镇, 乡,
         街道, 地点, 产地, 房屋, 房源, 楼宇, 单元, 车位, 停车场, 场地, 场馆, 器材, 器械, 仪器, 配件, 零件, 耗材, 原料,
         食材, 美食, 水果, 作物, 植物, 动物, 疫苗, 病房, 病种, 试卷, 考试, 试题, 题目, 教材, 课题, 竞赛, 比赛, 赛事,
         奖项, 方案, 歌单, 专辑, 轮播图, 导航, 按钮, 插件, 规则, 策略, 币种, 税率, 货物, 物资, 路线, 航班, 车次, 列车,
         港口, 民宿, 客房, 房型, 会议室, 工种, 学期, 年级, 学科, 实验室, 团队, 球队, 协会, 小组, 基地, 工厂, 车间, 工序,
         工艺, 产线, 服装, 鲜花, 礼物, 影厅, 节目, 频道, 软件, 平台, 数据源, 报表, 表单, 指标, 模型, 汽车]

# Short labels. The rules search them, the name model does not.
labels: [status, state, type, kind, result, outcome, id, uid, uuid, guid, key, code, cd, no, num, number, ref, slug,
         flag, enabled, verified, gender, sex, race, ethnicity, nationality, religion, occupation, profession, industry,
         education, degree, relation, relationship, prefix, suffix, salutation, priority, severity, format, user agent,
         ua, timezone, date, time, at, on, day, month, year, keyword, make, variety, flavor, flavour, proof, extension,
         perms, hobby, native place, birthplace, hometown, loc, unit of measure, uom, mime, charset, encoding, cron,
         expression, pattern, bian hao, bian ma, lei xing, zhuang tai, xing bie, min zu, ji guan, xue li, zhi cheng,
         ri qi, shi jian, use, object, created, updated,
         expires, 编号, 编码, 代码, 号, 类型, 状态, 标识, 标志, 方式, 来源, 性别, 民族, 籍贯, 学历, 职业,
         职务, 职称, 行业, 关系, 型号, 颜色, 日期, 时间, 关键词, 域名, 爱好, 政治面貌, 婚姻状况, 样式, 排序]

# Labels that may hold any other column's value.
references: [id, uid, uuid, guid, key, code, cd, no, num, number, ref, slug, keyword, expression, pattern, source,
             origin, destination, subject, tag, label, param, parameter, bian hao, bian ma, loc, 编号, 编码, 代码, 号,
             标识, 来源, 关键词]

# Things that people name after themselves.
belongings: [device, computer, machine, server, domain, file, folder, image, attachment, resource, repo, repository, db,
             database, schema, table, group, team, page, blog, post, site, app, playlist, album, report, job, queue,
             设备, 文件, 资源, 分组]

# A name that comes close to one of these is taken for a slip of the keyboard.
often_misspelt: [password, passwd, username, nickname, firstname, lastname, surname, realname, middlename, address,
                 telephone, phone, phonenumber, phoneno, mobile, mobileno, contactno, email, emailid, birthday, birthdate,
                 dateofbirth, passport, idcard, xingming, shoujihao, dianhua, shenfenzheng, zhanghao, youxiang]

# A file of any data may be called by these.
any_file: [table, sheet, book, workbook, report, file, list, result, export, template, data, test, page, form, index, db,
           database, dataset, output, out, input, query, download, attachment, item, record, row, sample, my, new, final,
           model, source, resource, default, 表, 表格, 工作簿, 文件, 模板, 报表, 数据, 导出, 附件]

# These only seem to end in the name of something personal.
exceptions: [place of birth, country of birth, city of birth, file zip, base address, web address, api address,
             server address, contract address, memory address, group by, order by, sort by, last login, first login,
             failed login, tokens, token count, login address, ip location, paid by, pay by, ship by, shipped by,
             payment account, 发票号码, vip, 登录地点, 登录地址, 归属地]

# Names with a harmless meaning too (ph, sid, xh), which count only if the values look the part.
weak: [ph, cell, mob, tele, caller, callee, dh, mail, mailbox, dz, adr, apt, residence, pan, acct, born, birth, mac,
       inet, plate, handle, login, logon, nc, pass, pw, sid, token, cookie, secret, credential, authorization,
       session id, tin, sin, xh, gh, xm, shr, sjr, yb, zip, postal, vin, line id, ni, subscriber id, hp no, gsm, nic,
       nid, nin, nik, psd, road, given, rego, lxsj, dlm, add, flat, bod, id code, cnumber, pnumber, from number,
       to number, ani, dnis, beneficiary account, payee account, payer account, from account, to account, bdate,
       ccn, vpa, telecom, handy, portable, identifier value, create name, creat name, update name,
       modify name, opt name, audit name, check name, apply name, approve name, handle name, receive name, recv name,
       rcv name, send name, reply name, link name, card name, cc name, account title, sj, sdt, mdp, eml, ic, nis, nim,
       nip, uan, prn, lrn, dl, sss, fb, yahoo, landmark, otp code, std name, 号码, 邮件]

# A column named for one of these may hold an account's name rather than a person's.
logins: [by, user, usr, account, author, owner, operator, creator, editor, modifier, updater, reviewer, approver,
         assignee, reporter, requester, submitter, assigned to, sender, recipient, from, to, man, uploader, inviter,
         follower, requestor, operater, initiator, 人, 员, 者, 用户]

# Numbers that pass for a phone, card or IP address only by chance.
figures: [amount, amt, je, price, cost, total, subtotal, sum, balance, fee, tax, salary, revenue, quantity, qty, count,
          cnt, score, rate, ratio, weight, length, duration, bytes, milliseconds, ms, timestamp, ts, epoch, version,
          ver, build, checksum, hash, md5, sha, isbn, ean, upc, gtin, barcode, sn, serial, serial no, serial number,
          seq, sequence, population, views, offset, jin e, jia ge, shu liang, dan hao, sal, money, income, wage, bonus,
          budget, credit limit, points, 金额, 价格, 单价, 价, 费, 费用, 余额, 工资, 数量, 数, 总计, 合计, 时间戳, 版本,
          版本号, 条码, 条形码, 单号, 流水号, 序列号, 序号, 批号, 批次号, 货号, 订单号, 交易号, 发票号, 合同号, 人数,
          次数, 积分, 收入]

# What these are numbered with is a figure too: order_no, trackingId.
numbered: [order, invoice, transaction, txn, trade, payment, refund, receipt, tracking, shipment, delivery, waybill,
           express, batch, lot, contract, ticket, request, trace, message, tweet, bill, sale, purchase, po, booking,
           reservation, case, claim, loan, quote, cheque, check, seat, bed, version, appointment, application, serial,
           task, record, ding dan, yu yue, deng ji, he tong, liu shui, shen qing, routing, 预约, 登记, 申请, 订单, 交易,
           合同, 发票, 运单]

# What people write. The name model reads it in any table.
prose: [note, remark, comment, memo, message, msg, feedback, review, complaint, reply, bio, biography, transcript,
        search term, search query, narrative, narration, particulars, 用途, instruction, bz, bei zhu, ping lun, liu yan, hui fu, 备注, 備註, 留言, 评论, 评价, 反馈, 意见, 附言]

# The name model reads these too, unless they describe a thing.
descriptions: [description, desc, descr, detail, summary, content, body, text, title, subject, reason, intro,
               introduction, biao ti, nei rong, jian jie, jie shao, xiang qing, miao shu, 描述, 说明, 内容, 详情, 简介,
               摘要, 标题, 主题, 原因, 介绍]

# Endings that leave the meaning as it was: phone_home, address.value, email_normalized.
decorations: [value, val, text, txt, str, raw, plain, line, info, information, detail, data, list, json, full,
              formatted, normalized, normalised, canonical, lower, upper, old, new, bak, backup, primary, secondary,
              alt, main, home, work, office, personal, e, en, cn, zh, py, pinyin, kana, one, two, a, b, other, private,
              business, current, permanent, present, alternate, optional, xin xi, 信息, 详情, 列表, 一, 二,
              ln, below, here, please, again, 是, 是什么, 是多少]

# A personal value in one of these forms still identifies its owner.
digests: [hash, hashed, md, sha, digest, enc, encrypted, cipher, 密文]

# Words that open the name of a yes-or-no column.
flags: [is, has, can, allow, show, hide, enable, need, needs, use, accept, accepts, require, requires, 是否, 有无]

# Endings of table names that say nothing.
table_endings: [info, information, detail, data, list, table, tbl, tab, master, base, basic, main, record, export, dump,
                backup, bak, copy, tmp, temp, new, old, all, history, archive, dim, ext, extra, sample, final, raw,
                value, small, large, big, mst, v, p, tb, xin xi, biao, description, lang, translation, entity, text,
                custom, meta, extend, 信息, 表, 列表, 明细, 数据, 资料, 记录, 导出, 清单]

# In a table of attributes, one column names the field and another holds its value.
attribute_names: [key, name, field, attribute, attr, property, prop, type, kind, label, column, code, setting, param,
                  parameter, question, 字段, 属性, 项目, 类型, 问题, 配置项]
# These name it by a number, as a form builder does.
field_keys: [field id, attribute id, attr id, question id, property id, element id, field no, question no]
numbered_fields: [key, field, attribute, attr, question, property, element, 字段]
attribute_values: [value, val, answer, old, new, before, after, 修改前, 修改后, 值, 内容, 答案, 回答]

# Only a person has these, so they tell whose `name` stands beside them.
traits: [gender, sex, age, ethnicity, nationality, marital status, salary, xb, blood group, blood type, xing bie,
         nian ling, 性别, 年龄, 民族, 籍贯, 学历, 政治面貌, 婚姻状况, 血型]

# No person has these.
traits_of_things: [price, stock, sku, isbn, barcode, icon, sort, sort order, order num, capacity, parent id, jia ge, 价格,
                   单价, 库存, 排序]

# These are often named after a person, or like one.
eponymous: [brand, artist, band, manufacturer, maker, publisher, company, firm, supplier, vendor, hotel, restaurant, store,
            shop, city, town, county, district, place, station, airport, school, college, ward, house, building, park,
            film, movie, book, album, track, song, tag, category, genre, product, pet, disease, award, 品牌, 景点, 城市]

# The numbered fields of these are sizes and colours.
merchandise: [product, goods, sku, spu, catalog, 商品, 产品]

# As integers, these are keys that a database counted out.
counted: [employee number, employee no, emp no, staff no, staff number, member no, member number, job no, job number, id]

# A binary column with one of these names holds keys.
keys: [id, uid, uuid, guid, ulid, oid, pk, fk]

# Before a weak name, these leave no doubt.
secret_kinds: [access, refresh, auth, api, client, app, reset, remember, session, user, push, bearer]

# A postcode or coordinate belongs to whoever these belong to.
places: [location, position, point, geometry, track, survey, poll, form, trip, 位置, 定位, 轨迹]

# Where something is on a disk or a network, whatever a comment calls its "address".
links: [url, uri, link, href, src, path, website, homepage, redirect, endpoint, component, icon, logo, pic, picture,
        photo, avatar, img, image, cover, thumb, thumbnail, file, video, audio, tu pian, tou xiang, feng mian,
        lian jie, smtp, ftp, server, download, git, 图片, 头像, 封面, 图标, 链接, 网址, 路径, 视频, 音频, 文件, 附件,
        资源, 请求, 接口, 访问, 路由, 下载, 跳转, 回调, 组件, 页面, 网站, 官网, 菜单, 服务器, 存放, 存储, 保存, 上传,
        播放, 预览, 图, 数据库, 源码, 二维码]

# Numbered papers. In a table of people, a long number under one of these is that person's.
documents: [card, licence, license, permit, visa, cert, certificate, identification, identity, document, doc,
            registration, reg, file, insurance, policy, pension, passbook, zheng, zheng hao, card id, 社保, 医保,
            公积金, 证, 证号, 证书, 卡]

# APIs keep a record of any kind under one of these keys.
containers: [item, property, field, attribute, attr, source, node, resource, param, parameter, form, page, model, table,
             bean]

# A name that shares one of these words with a street address is that of whoever lives there.
address_roles: [billing, bill, bill to, shipping, ship, ship to, delivery, invoice, mailing, pickup, return]

# People who may just as well be firms.
parties: [customer, cust, client, tenant, payee, payer, seller, buyer, agent, lead, prospect, counterparty, ke hu, 对方,
          客户, 客戶]

# An account of this name may be a ledger's.
ledger_names: [account name, acct name, 账户名称]

# Under one of these, even as `doc_id`, numbers that are no series are those of a person's papers.
identity_papers: [document, doc, cert, certificate, licence, license, permit, visa, identity, identification, citizen,
                  national, id card, zheng jian, 证件]

# In a table that is named for a secret, these hold it.
contents: [key, value, code, hash, digest]

# In these tables, `from` and `to` are people.
correspondence: [message, msg, chat, mail, email, sms, dm, conversation, 消息, 聊天]

# Catalogues of published works, what may stand before their names, and the columns in which they credit the makers.
works: [book, film, movie, track, song, album, episode, 图书, 电影, 影片, 歌曲, 专辑]
collections: [t, tb, tbl, dim, library, catalog, catalogue, store, shop, music, audio, top, all]
credits: [author, writer, composer, lyricist, songwriter, performer, singer, conductor, director, producer, cast, actor,
          starring, translator, illustrator, 作者, 译者, 作曲, 作词, 歌手, 导演, 演员, 主演]

# In a person's row, these are often made from their name.
echoes: [slug, permalink, url, link, avatar, photo, picture, image, resume, cv, file, filename,
         file name, path, dir, directory, folder, repr, 头像, 照片, 附件, 文件名, 主页]

# People name these after themselves.
devices: [device name, computer name, machine name, 设备名, 计算机名]

# Beside one of these, a column of repeated labels may name payees.
banking: [routing, aba, sort code, bsb, bic, swift, iban, ifsc, bank, 开户行, 银行, 户名]

# These are things, but what is written about them names people: "Call Ann Lee about the refund".
happenings: [task, todo, event, activity, project, workflow, survey, poll, form, thread, 任务, 项目, 流程]

# With a number, these make a name that says nothing: `col3`, `custom_200000004`, `备用1`.
made_up: [col, column, field, fld, var, unnamed, custom, customfield, cf, udf, attr, attribute, ext, extra, extend, spare,
          reserved, reserve, data, value, val, item, param, prop, answer, input, text, str, 列, 字段, 备用, 预留, 扩展]

# These list the choices that other tables refer to.
lookup_tables: [dict, dictionary, enum, lookup, choice, picklist, codelist, code table, code value, i18n, translation, menu,
                permission, template, 字典, 枚举]

# Whatever has these has a first and a last name.
full_names: [full name, 名字, 全名]

# Under a policy that masks dates, numbers are dates if their name ends in one of the first, or has one of the second.
dates: [date, dt, dos, doa, dod, admitted, discharged, 日期]
date_words: [date of]

birth_years: [birth year, birth yr, year of birth, yob, dob year, dob yr, dob yyyy, birth yyyy, birth date year,
              birthday year, born year, year born, born in, byear, 出生年, 出生年份]
