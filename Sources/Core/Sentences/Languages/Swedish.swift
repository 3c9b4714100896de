extension Language {
    static let swedish: Language = {
        var language = Language(code: "sv", has24HourClock: true, isHalfBeforeHour: true, isMonthFirst: false)
        language.nounEndings = ["en", "et", "n", "t", "met"]
        language.addSwedishGrammar()
        language.addSwedishRequests()
        language.addSwedishNumbers()
        language.addSwedishDays()
        language.addSwedishTimes()
        language.addSwedishConditions()
        language.addSwedishPlaces()
        return language
    }()

    private mutating func addSwedishGrammar() {
        add([
            .and: "och, samt", .or: "eller", .but: "men", .through: "till, till och med, tom, t . o . m .",
            .of: "i, av",
            .on: "på, nu på, till på", .in: "om, i, under", .ahead: "om", .at: "klockan, kl, kl ., vid",
            .around: "cirka, ca, ca ., omkring, runt, ungefär", .for: "i, under, för, till", .the: "den, det, de",
            .a: "en, ett", .my: "min, mitt, mina, vår, vårt", .ordinalEnding: ": e, : a, e, a, : de, : te",
            .andAHalf: "och en halv, och ett halvt", .minus: "minus", .times: "gånger, gång, ggr, x",
            .per: "om, i, per, varje, /", .am: "fm", .pm: "em", .sharp: "prick, exakt, tiden, snåret", .past: "över",
            .to: "i", .half: "halv", .quarter: "kvart, en kvart", .hourMark: "h",
            .this: "denna, denne, den här, det här, detta, nuvarande, innevarande",
            .next: "nästa, följande, nästkommande",
            .coming: "kommande", .last: "sista, siste", .toTheLast: "sista", .start: "början, starten",
            .middle: "mitten",
            .end: "slutet", .inMonth: "i månaden, av månaden", .later: "senare, någon gång, nån gång",
            .fromNow: "från nu, senare, framåt, fram, från och med nu", .ago: "sedan, sen", .after: "efter",
            .before: "före, innan, i förväg, inte efter", .every: "varje, var, vart, alla",
            .other: "varannan, vartannat",
            .starting: "från och med, fr . o . m ., med start, med början", .from: "från, inte före",
            .between: "mellan",
            .until: "till och med, fram till, tills, tom, t . o . m .", .by: "senast, deadline",
            .within: "inom, inom de närmaste, de närmaste", .upTo: "högst, upp till, max",
            .atMost: "högst, som mest, inte mer än, inte oftare än",
            .except: "utom, förutom, men inte",
            .best: "på bästa dagen, den bästa dagen, bästa dagen, när det passar",
            .anytime: "någon gång, nån gång, när som helst, vid tillfälle", .preferably: "helst, gärna",
            .untilI: "tills jag, tills jag har", .there: "där", .it: "det, den", .again: "igen",
            .since: "efter, sedan, efter att, från",
            .lastDone:
                "jag senast, jag gjorde det, jag sist, jag gjort det, senaste, förra, sist, senast, det är gjort",
            .haveNot: "jag inte har, jag inte", .takes: "tar, det tar, som tar",
            .warn: "varna, varna mig, och varna mig", .dayAndNight: "dygnet runt, dag och natt",
            .event: "möte, möten, mötet, händelse", .begins: "börjar", .ends: "slutar, är slut",
            .asks: "fråga, kolla, se, veta, undra, bestäm, ta reda på, berätta, prata, läsa, läs",
            .asksSomeone: "fråga",
            .counted: "grader, %, procent, kronor, kr, st, stycken, mg, ml, kg, dl, km, personer",
            .looks: "titta, kika",
            .vague: "igår, i går, förrgår, i förrgår, förra, utc, gmt, cet, ibland, regelbundet",
            .morningHint: "vakna, väck, frukost, skolan, jobbet", .eveningHint: "middag, kvällsmat, fest, bio",
        ])
    }

    private mutating func addSwedishRequests() {
        add([
            .remind:
                "påminn mig, påminn mej, påminna mig, påminn oss, påminna oss, bli påmind, säg till mig, meddela mig",
            .make: "skapa, sätt, sätta, lägg till, lägga till, lägg in, ställ in, gör, ge mig", .reminder: "påminnelse",
            .new: "ny", .recurring: "återkommande", .about: "att, om, :",
            .polite: "snälla, tack, kan du, skulle du kunna, hej, är du snäll",
            .intend:
                "kom ihåg, glöm inte, glöm inte bort, jag måste, jag ska, jag behöver, jag vill, jag borde, påminn",
        ])
        add(OptionWord.nagging, "tjata, tjata på mig, fortsätt tjata, fortsätt påminna mig, fortsätt påminna")
        add(Cue.untilDone, "tills jag gör det, tills det är gjort, tills jag har gjort det")
        add(OptionWord(option: "priority high"), "hög prioritet, det är viktigt")
        add(OptionWord(option: "priority low"), "låg prioritet")
        add(OptionWord(option: "urgent"), "det är bråttom, brådskande")
    }

    private mutating func addSwedishNumbers() {
        addNumbers(
            ones: [
                "noll", "ett, en", "två", "tre", "fyra", "fem", "sex", "sju", "åtta", "nio", "tio", "elva", "tolv",
                "tretton", "fjorton", "femton", "sexton", "sjutton", "arton", "nitton",
            ], tens: ["tjugo", "trettio", "fyrtio", "femtio", "sextio", "sjuttio", "åttio", "nittio"],
            ordinals: [
                "första, förste", "andra, andre", "tredje", "fjärde", "femte", "sjätte", "sjunde", "åttonde", "nionde",
                "tionde", "elfte", "tolfte", "trettonde", "fjortonde", "femtonde", "sextonde", "sjuttonde", "artonde",
                "nittonde", "tjugonde",
            ], joinedBy: "")
        add(Ordinal(value: 30), "trettionde")
        add(Ordinal(value: -2), "näst sista")
        add(Century(year: 2000), "tjugohundra, tvåtusen")
        add(Amount(value: 0.5), "en halv, ett halvt, ½")
        add(Amount(value: 2), "ett par")
        add(Amount(value: 3), "några")
        add(TimeUnit(length: .seconds(1)), "sekund, sekunder, sek")
        add(TimeUnit(length: .minute), "minut, minuter, min, minuten")
        add(TimeUnit(length: .seconds(900)), "kvart")
        add(TimeUnit(length: .seconds(1800)), "halvtimme, halvtimma")
        add(TimeUnit(length: .hour), "timme, timma, timmar, timmen, tim, h")
        add(TimeUnit(length: .day), "dag, dagar, dagen, dygn, dygnet, dagarna")
        add(TimeUnit(length: .week), "vecka, veckor, veckan, veckorna, v, v .")
        add(TimeUnit(length: .month), "månad, månader, månaden")
        add(TimeUnit(length: .months(3)), "kvartal, kvartalet")
        add(TimeUnit(length: .months(6)), "halvår")
        add(TimeUnit(length: .year), "år, året")
        add(TimeUnit(length: .workday), "arbetsdag, arbetsdagar, vardagar, bankdagar")
        add(TimeUnit(length: .seconds(1), isLetter: true), "s")
        add(TimeUnit(length: .minute, isLetter: true), "m")
        add(TimeUnit(length: .hour, isLetter: true), "t")
        add(TimeUnit(length: .day, isLetter: true), "d")
        add(Frequency(step: .day), "dagligen, daglig")
        add(Frequency(step: .week), "veckovis")
        add(Frequency(step: .month), "månadsvis, månatligen")
        add(Frequency(step: .months(3)), "kvartalsvis")
        add(Frequency(step: .year), "årligen")
        add(Frequency(step: .day, part: .morning), "morgnar, morgnarna")
        add(Frequency(step: .day, part: .evening), "kvällar, kvällarna")
    }

    private mutating func addSwedishDays() {
        let days = ["måndag", "tisdag", "onsdag", "torsdag", "fredag", "lördag", "söndag"]
        let short = ["mån", "tis", "ons", "tor, tors", "fre", "lör", "sön"]
        add(from: 0, days.map { "\($0), \($0)en" }) { DayName(wish: DayWish(weekday: $0), form: .full) }
        add(from: 0, short) { DayName(wish: DayWish(weekday: $0), form: .short) }
        add(from: 0, days.map { "\($0)ar, \($0)arna" }) { DayName(wish: DayWish(weekday: $0), form: .plural) }
        let parts = [
            ("morgon", DayPart.morning), ("förmiddag", .lateMorning), ("eftermiddag", .afternoon), ("kväll", .evening),
        ]
        for (name, part) in parts { add(from: 0, days.map { $0 + "s" + name }) { TimeWord(weekday: $0, part: part) } }
        add(DayName(wish: DayWish(kind: .weekdays), form: .short), "vardag, vardagen")
        add(DayName(wish: DayWish(kind: .weekdays), form: .plural), "vardagar, vardagarna")
        add(DayName(wish: DayWish(kind: .workdays), form: .short), "arbetsdag, arbetsdagen")
        add(DayName(wish: DayWish(kind: .workdays), form: .plural), "arbetsdagar")
        add(DayName(wish: DayWish(kind: .weekends), form: .short), "helg, helgen")
        add(DayName(wish: DayWish(kind: .weekends), form: .full), "i helgen, till helgen")
        add(DayName(wish: DayWish(kind: .weekends), form: .plural), "helger, helgerna")
        add(
            DayName(wish: DayWish(kind: .holidays), form: .plural),
            "helgdagar, röda dagar, varje helgdag, varje röd dag")
        add(ThisPeriod(length: .week), "i veckan")
        add(ThisPeriod(length: .year), "i år")
        let months = [
            "januari, jan", "februari, feb, febr", "mars, mar", "april, apr", "maj", "juni, jun", "juli, jul",
            "augusti, aug", "september, sep, sept", "oktober, okt", "november, nov", "december, dec",
        ]
        add(from: 1, months, as: MonthName.init)
        add(Feast.date(month: 1, day: 1), "nyårsdagen, nyårsdag")
        add(Feast.date(month: 1, day: 6), "trettondagen, trettondedag jul")
        add(Feast.date(month: 2, day: 14), "alla hjärtans dag")
        add(Feast.date(month: 4, day: 30), "valborg, valborgsmässoafton")
        add(Feast.date(month: 6, day: 6), "nationaldagen")
        add(Feast.date(month: 10, day: 31), "halloween")
        add(Feast.date(month: 12, day: 13), "lucia")
        add(Feast.date(month: 12, day: 24), "julafton, jul")
        add(Feast.date(month: 12, day: 25), "juldagen")
        add(Feast.date(month: 12, day: 26), "annandag jul, annandagen")
        add(Feast.date(month: 12, day: 31), "nyårsafton, nyår")
        add(Feast.weekday(6, month: 5, from: 25), "mors dag")
        add(Feast.weekday(4, month: 6, from: 19), "midsommar, midsommarafton")
        add(Feast.weekday(5, month: 6, from: 20), "midsommardagen")
        add(Feast.weekday(6, month: 11, from: 8), "fars dag")
        add(Feast.easter(offset: -47), "fettisdagen")
        add(Feast.easter(offset: -3), "skärtorsdagen")
        add(Feast.easter(offset: -2), "långfredagen, långfredag")
        add(Feast.easter(offset: -1), "påskafton, påsk")
        add(Feast.easter(offset: 0), "påskdagen")
        add(Feast.easter(offset: 1), "annandag påsk")
        add(Feast.easter(offset: 39), "kristi himmelsfärd, kristi himmelsfärdsdag")
    }

    private mutating func addSwedishTimes() {
        add(TimeWord(daysAhead: 0), "idag, i dag")
        add(TimeWord(daysAhead: 1), "imorgon, i morgon, imorn, imorrn, morgondagen")
        add(TimeWord(daysAhead: 2), "övermorgon, i övermorgon, iövermorgon")
        add(TimeWord(daysAhead: 0, part: .lateMorning), "i förmiddag")
        add(TimeWord(daysAhead: 0, part: .afternoon), "i eftermiddag")
        add(TimeWord(daysAhead: 0, part: .evening), "ikväll, i kväll")
        add(TimeWord(daysAhead: 0, part: .lateNight), "inatt, i natt")
        add(TimeWord(part: .earlyMorning), "bitti, tidigt på morgonen, när jag vaknar, före jobbet, innan jobbet")
        add(TimeWord(part: .morning), "på morgonen, till frukost, efter frukost")
        add(TimeWord(part: .morning, isSure: false), "morgon, morgonen")
        add(TimeWord(part: .lateMorning), "på förmiddagen, före lunch")
        add(TimeWord(part: .lateMorning, isSure: false), "förmiddag, fm")
        add(TimeWord(part: .lunch), "vid lunch, på lunchen, till lunch, lunchtid")
        add(TimeWord(part: .earlyAfternoon), "efter lunch")
        add(TimeWord(part: .afternoon), "på eftermiddagen, efter skolan")
        add(TimeWord(part: .afternoon, isSure: false), "eftermiddag, em")
        add(TimeWord(part: .earlyEvening), "efter jobbet, före middagen, till middagen")
        add(TimeWord(part: .evening), "på kvällen, efter middagen")
        add(TimeWord(part: .evening, isSure: false), "kväll, kvällen")
        add(Eve(part: .evening), "kvällen före, kvällen innan, på kvällen före, på kvällen innan")
        add(TimeWord(part: .lateNight), "på natten, innan jag lägger mig, vid läggdags, sent på kvällen")
        add(TimeWord(part: .lateNight, isSure: false), "natt, natten")
        add(TimeWord(clock: .noon), "mitt på dagen")
        add(TimeWord(clock: .midnight), "midnatt")
        add(TimeWord(sun: "sunrise", isSure: false), "soluppgång, soluppgången")
        add(TimeWord(sun: "sunset", isSure: false), "solnedgång, solnedgången")
        add(TimeWord(sun: "dawn", isSure: false), "gryning, gryningen")
        add(TimeWord(sun: "dusk", isSure: false), "skymning, skymningen")
        add(TimeWord(sun: "sunrise"), "när solen går upp")
        add(TimeWord(sun: "sunset"), "när solen går ner")
    }

    private mutating func addSwedishConditions() {
        add([
            .when: "när, så fort, så snart, nästa gång, medan", .whenever: "varje gång, närhelst",
            .if: "om, ifall, bara om",
            .unless: "såvida inte, utom när, utom om, men inte om", .will: "ska, skall, kommer att, väntas",
            .has: "varit",
            .not: "inte, ej, ingen, inget", .above: "över, mer än, varmare än, högre än, minst",
            .below: "under, mindre än, kallare än, lägre än", .degrees: "grader, grad", .rained: "regnat",
            .weather: "väder, dag", .outside: "ute, utomhus",
            .free: "ledig, tid, tid över, en stund, en stund över, över",
            .theLast: "de senaste, den senaste", .aWhile: "ett tag, en stund",
        ])
        add(
            Cue.filler,
            """
            det, är, jag, vi, blir, bli, vara, att, har, börjar, fortfarande, kvar, väder, vädret, ute, går, sjunker,
            stiger, håller sig, får
            """)
        add(State("dry", .weather), "torrt, torr, uppehåll, uppehållsväder, inte regnar")
        add(
            State("dry", .weather, isOnset: true),
            "slutar regna, slutat regna, regnet slutar, regnet upphör, regnet är över")
        add(State("not snowing", .weather, isOnset: true), "slutar snöa, slutat snöa")
        add(State("raining", .hazard), "regnar, regna, regn, regnigt")
        add(State("snowing", .hazard), "snöar, snöa, snö")
        add(State("sunny", .weather), "soligt, solig, sol, solen skiner")
        add(State("clear", .weather), "klart, stjärnklart")
        add(State("cloudy", .weather), "molnigt, mulet")
        add(State("foggy", .hazard), "dimma, dimmigt")
        add(State.frost, "frost, minusgrader, fryser, halt")
        add(State.thaw, "plusgrader")
        add(State.cold, "kallt")
        add(State.warm, "varmt")
        add(State.hot, "hett")
        add(State.calm, "vindstilla")
        add(State.windy, "blåser, blåsigt, blåsa")
        add(State.stormy, "storm, stormar")
        add(State.nice, "fint, fin, bra, vackert")
        add(State.officeHours, "under kontorstid, på kontorstid, under arbetstid, på arbetstid")
        add(State.outsideOfficeHours, "utanför kontorstid, utanför arbetstid")
        add(State("dark", .other), "mörkt, mörknar")
        add(State("daylight", .other), "ljust, dagsljus")
        add(State("busy", .other), "upptagen")
        add(State("time to leave", .moment), "dags att gå, dags att åka")
        add(Quantity.temperature, "temperaturen")
        add(Quantity.wind, "vinden, blåser")
        add(Quantity(name: "gusts", scale: .speed), "byarna, vindbyarna")
        add(Quantity(name: "humidity"), "luftfuktigheten")
        add(Quantity(name: "uv"), "uv, uv index, uv indexet")
        add(Quantity(name: "pollen", isWeather: false), "pollen, pollenhalten")
        add(QuantityUnit(symbol: "kn", scale: .speed), "knop")
        add(QuantityUnit(symbol: "m/s", scale: .speed), "sekundmeter")
        add(QuantityUnit(symbol: "", scale: .plain), "procent")
    }

    private mutating func addSwedishPlaces() {
        add([
            .me: "jag, vi",
            .arrive: "kommer, kommer till, kommit, kommit till, anländer till, kommer fram till, går till",
            .leave: "lämnar, går från, åker från, går ifrån", .away: "borta från", .atPlace: "på, vid",
            .near: "nära, på, i, vid, hos, i närheten av, passerar, går förbi, åker förbi", .any: "någon, något, nån",
            .open: "öppen, öppet", .isOpen: "är öppet, är öppen, har öppet, öppnar",
        ])
        let home = PlaceWord(names: ["hem", "hemma", "home"])
        add(home, "hem, hemma, hemmet")
        add(Departure(place: home), "går hemifrån, åker hemifrån")
        let work = PlaceWord(names: ["jobbet", "jobb", "work", "office"])
        add(work, "jobbet, arbetet, kontoret")
        add(Departure(place: home, isClause: true), "på väg till jobbet, på vägen till jobbet")
        add(Departure(place: work, isClause: true), "på väg hem, på vägen hem, på hemvägen")
        add(PlaceWord(names: ["skolan", "school"]), "skolan")
        add(PlaceWord(names: ["stugan", "cabin"]), "stugan")
        add(PlaceWord(names: ["biblioteket", "library"]), "biblioteket")
        add(PlaceKind(name: "supermarket"), "mataffär, mataffären, affär, affären, matbutik, butik, butiken")
        add(PlaceKind(name: "pharmacy"), "apotek, apoteket")
        add(PlaceKind(name: "post office"), "posten, postombud")
        add(PlaceKind(name: "gas station"), "mack, macken, bensinstation")
        add(PlaceKind(name: "hardware"), "järnaffär, järnhandel")
        add(PlaceKind(name: "atm"), "bankomat")
        add(PlaceKind(name: "bakery"), "bageri, bageriet")
    }
}
