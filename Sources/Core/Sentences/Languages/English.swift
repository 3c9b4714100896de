extension Language {
    static let english: Language = {
        var language = Language(code: "en", has24HourClock: false, isHalfBeforeHour: false, isMonthFirst: true)
        language.addEnglishGrammar()
        language.addEnglishRequests()
        language.addEnglishNumbers()
        language.addEnglishDays()
        language.addEnglishTimes()
        language.addEnglishConditions()
        language.addEnglishPlaces()
        return language
    }()

    private mutating func addEnglishGrammar() {
        add([
            .and: "and, and also, and again, and then again, as well as", .or: "or", .but: "but, so",
            .through: "through, thru, to, till, until", .of: "of", .on: "on", .in: "in, during", .ahead: "in",
            .at: "at",
            .around: "around, about, approximately, roughly, approx, like", .for: "for", .the: "the", .a: "a, an",
            .my: "my, our, his, her, their, your", .ordinalEnding: "st, nd, rd, th",
            .andAHalf: "and a half, and an half, and half",
            .more: "more, extra", .minus: "minus, negative", .times: "times, time, x, occurrences",
            .per: "a, an, per, each, every, in a, /", .am: "am, a . m ., a . m, a m, in the am",
            .pm: "pm, p . m ., p . m, p m, in the pm", .oclock: "oclock, o clock",
            .sharp: "sharp, ish, exactly, on the dot, or so", .past: "past, after", .to: "to, till, til, before, of",
            .half: "half", .quarter: "quarter, a quarter", .oh: "oh, o", .hourMark: "h",
            .this: "this, current, the current, the rest of the, the rest of this",
            .next: "next, the next, nxt, following, the following",
            .coming: "coming, this coming, the coming, upcoming, this upcoming, the upcoming, this next",
            .last: "last, final", .toTheLast: "last, to last, to the last, from last, from the end",
            .start: "start, beginning", .middle: "middle, mid", .end: "end",
            .inMonth: "of the month, in the month, of month, of a month",
            .later: "later, sometime, some time, later on, early",
            .fromNow: "from now, later, hence, out, time, from right now", .ago: "ago",
            .after: "after",
            .before: "before, not after, prior to, ahead of, in advance, beforehand, earlier, ahead",
            .every: "every, each, every single, repeat every, repeating every, recurring every",
            .other: "other, alternate, alternating",
            .starting: "starting, beginning, starts, starting from, as of, commencing, effective",
            .from: "from, not before, no earlier than, not earlier than",
            .between: "between", .until: "until, till, til, through, thru, up to, up until, ending, ends, untill",
            .by: "by, due, due by, no later than, not later than, deadline, deadline :, deadline is, is due",
            .within: "within, within the next, in the next, in the coming, over the next",
            .upTo: "up to, for, at most, max",
            .atMost: "at most, at the most, maximum, no more than, not more than, no more often than",
            .except: "except, but not, except for, excluding, apart from, not on, other than, skipping",
            .best: "on the best day, the best day, at the best time, at a good time, when it suits, when it fits",
            .anytime: "someday, some day, anytime, any time, at some point, eventually, sometime",
            .preferably: "preferably, ideally, if possible", .untilI: "until i, till i, until ive, until i have",
            .there: "there", .it: "it, its", .again: "again", .since: "after, since, from",
            .haveNot: "i havent, i have not, we havent, it hasnt been",
            .takes:
                "takes, it takes, taking, which takes, that takes, it will take, lasting, find, find me, spend, set aside, block out, i need",
            .warn: "warn me, warn, with a warning, and warn me, give me a warning",
            .headsUp: "give me a heads up, and give me a heads up, with a heads up", .with: "with",
            .notice: "warning, notice, heads up",
            .dayAndNight: "around the clock, round the clock, day and night, night and day, through the night",
            .event: "meeting, meetings, event, events, appointment, appointments, calendar event",
            .begins: "begins, starts, start, begin", .ends: "ends, is over, finishes, is done, end",
            .asks: "ask, check, see, know, wonder, decide, find out, figure out, confirm, look up, about, discuss",
            .asksSomeone: "ask, tell",
            .looks: "look, looking, laugh, aim, priced, sell, bake, cook, roast, oven, thermostat",
            .morningHint: "wake, get up, breakfast, school, standup, work",
            .eveningHint: "dinner, supper, bed, bedtime, party, movie, drinks, concert",
        ])
        add(
            Cue.lastDone,
            """
            i last, when i last, i did it, ive done it, i do it, i have done it, the last, last, done, its done, it was done,
            it was last, completion, finishing, i finish it, the previous, we last, doing it, each time, i complete it
            """)
        add(
            Cue.counted,
            """
            street, st, road, rd, avenue, ave, lane, blvd, degrees, %, percent, dollars, euros, pounds, bucks, mg, ml,
            kg, g, lbs, km, miles, people, cups, cup
            """)
        add(
            Cue.vague,
            """
            yesterday, last night, utc, gmt, est, edt, cst, cdt, mdt, pst, pdt, cet, cest, bst, eastern time,
            pacific time, central time, payday, no actually, actually make it, make that, no wait, i mean, regularly, occasionally
            """)
    }

    private mutating func addEnglishRequests() {
        add(
            Cue.remind,
            """
            remind me, remind us, remind myself, reminds me, remind me again, alert me, notify me, ping me, nudge me,
            be reminded, be notified, be alerted, let me know, dont let me forget, do not let me forget,
            tell me, warn me, give me a heads up, send me a note, help me remember, make sure i
            """)
        add(
            Cue.make,
            """
            set, set up, setup, create, make, add, put, put in, schedule, open, give me, send me, need, want,
            would like, have, get, place, start, make me, set me, id like
            """)
        add(
            Cue.intend,
            """
            i need, i want, i have to, i must, i should, i would like, id like, ive got to, i gotta, i have, ive got,
            remember, dont forget, do not forget, not to forget, not forget, todo :, note to self, need to,
            remind
            """)
        add(
            Cue.polite,
            """
            please, pls, plz, can you, could you, would you, will you, can i, hey, hi, ok, okay, um, uh, alexa, siri, thanks, kindly,
            i want you to, i need you to, id like you to
            """)
        add([
            .reminder: "reminder, reminders, notification, reminder set",
            .new: "new, another, quick", .recurring: "recurring, reoccurring, repeating, repeat, regular, repeated",
            .about: "to, about, of, that, for, regarding, saying, called, titled, :",
        ])
        add(
            OptionWord.nagging,
            "keep nagging, keep nagging me, nag me, keep reminding me, keep asking me, keep bugging me")
        add(Cue.untilDone, "until i do, until i do it, until done, until its done, until it is done")
        add(
            OptionWord(option: "priority high"),
            "high priority, priority high, top priority, its important, important :")
        add(OptionWord(option: "priority low"), "low priority, priority low")
        add(OptionWord(option: "urgent"), "its urgent, it is urgent, urgently, urgent :, urgent !, ( urgent )")
    }

    private mutating func addEnglishNumbers() {
        addNumbers(
            ones: [
                "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
                "twelve",
                "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
            ],
            tens: ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"],
            ordinals: [
                "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
                "eleventh",
                "twelfth", "thirteenth", "fourteenth", "fifteenth", "sixteenth", "seventeenth", "eighteenth",
                "nineteenth",
                "twentieth",
            ], joinedBy: " ")
        add(Ordinal(value: 30), "thirtieth")
        add(Ordinal(value: -2), "next to last, penultimate")
        add(Century(year: 2000), "twenty, two thousand, two thousand and")
        add(from: 1, ["once", "twice", "thrice"], as: Times.init)
        add(Amount(value: 0.25), "a quarter of an, quarter of an, a quarter, quarter, one quarter of an")
        add(Amount(value: 0.5), "half, a half, half a, half an, half of an, a half an, ½")
        add(Amount(value: 0.75), "three quarters of an")
        add(Amount(value: 1), "a, an, another")
        add(Amount(value: 2), "a couple, a couple of, couple, couple of, a pair of")
        add(Amount(value: 3), "a few, few, several")
        add(TimeUnit(length: .seconds(1)), "second, seconds, sec, secs")
        add(TimeUnit(length: .minute), "minute, minutes, min, mins")
        add(TimeUnit(length: .hour), "hour, hours, hr, hrs, h")
        add(TimeUnit(length: .day), "day, days")
        add(TimeUnit(length: .week), "week, weeks, wk, wks")
        add(TimeUnit(length: .days(14)), "fortnight, fortnights")
        add(TimeUnit(length: .month), "month, months, mo, mos, mth")
        add(TimeUnit(length: .months(3)), "quarter, quarters, qtr")
        add(TimeUnit(length: .year), "year, years, yr, yrs")
        add(
            TimeUnit(length: .workday),
            "business day, business days, working day, working days, workday, workdays, work days")
        add(TimeUnit(length: .seconds(1), isLetter: true), "s")
        add(TimeUnit(length: .minute, isLetter: true), "m, ', ’")
        add(TimeUnit(length: .day, isLetter: true), "d")
        add(TimeUnit(length: .week, isLetter: true), "w")
        add(TimeUnit(length: .year, isLetter: true), "y")
        add(Frequency(step: .hour), "hourly")
        add(Frequency(step: .day), "daily, everyday, on a daily basis")
        add(Frequency(step: .week), "weekly, on a weekly basis")
        add(Frequency(step: .days(14)), "fortnightly, biweekly, bi weekly")
        add(Frequency(step: .month), "monthly, on a monthly basis")
        add(Frequency(step: .months(2)), "bimonthly, bi monthly")
        add(Frequency(step: .months(3)), "quarterly")
        add(Frequency(step: .year), "yearly, annually")
        add(Frequency(step: .day, part: .morning), "mornings")
        add(Frequency(step: .day, part: .afternoon), "afternoons")
        add(Frequency(step: .day, part: .evening), "evenings")
        add(Frequency(step: .day, part: .night), "nightly")
    }

    private mutating func addEnglishDays() {
        let full = [
            "monday", "tuesday, tusday, teusday", "wednesday, wednsday, wensday, wendsday, wedensday",
            "thursday, thurday, thrusday", "friday, firday", "saturday, saterday", "sunday",
        ]
        let short = ["mon", "tue, tues", "wed, weds", "thu, thur, thurs", "fri", "sat", "sun"]
        let plural = ["mondays", "tuesdays", "wednesdays", "thursdays", "fridays", "saturdays", "sundays"]
        add(from: 0, full) { DayName(wish: DayWish(weekday: $0), form: .full) }
        add(from: 0, short) { DayName(wish: DayWish(weekday: $0), form: .short) }
        add(from: 0, plural) { DayName(wish: DayWish(weekday: $0), form: .plural) }
        add(DayName(wish: DayWish(kind: .weekdays), form: .short), "weekday, week day, business day")
        add(DayName(wish: DayWish(kind: .weekdays), form: .plural), "weekdays, week days, business days")
        add(DayName(wish: DayWish(kind: .workdays), form: .short), "workday, work day, working day")
        add(DayName(wish: DayWish(kind: .workdays), form: .plural), "workdays, work days, working days")
        add(DayName(wish: DayWish(kind: .weekends), form: .short), "weekend, week end, wkend")
        add(DayName(wish: DayWish(kind: .weekends), form: .full), "over the weekend, at the weekend, on the weekend")
        add(DayName(wish: DayWish(kind: .weekends), form: .plural), "weekends")
        // "holiday" alone is mostly a trip.
        add(
            DayName(wish: DayWish(kind: .holidays), form: .plural),
            "holidays, public holidays, bank holidays, every holiday, every public holiday, every bank holiday")
        let months = [
            "january, jan", "february, feb, febuary", "march, mar", "april, apr", "may", "june, jun", "july, jul",
            "august, aug", "september, sep, sept", "october, oct", "november, nov", "december, dec",
        ]
        add(from: 1, months, as: MonthName.init)
        add(Feast.date(month: 1, day: 1), "new years day, new year, new years")
        add(Feast.date(month: 2, day: 14), "valentines day, valentines, st valentines day")
        add(Feast.date(month: 3, day: 17), "st patricks day, saint patricks day, st . patricks day")
        add(Feast.date(month: 4, day: 1), "april fools day, april fools")
        add(Feast.date(month: 7, day: 4), "independence day")
        add(Feast.date(month: 10, day: 31), "halloween")
        add(Feast.date(month: 11, day: 11), "veterans day, remembrance day")
        add(Feast.date(month: 12, day: 24), "christmas eve, xmas eve")
        add(Feast.date(month: 12, day: 25), "christmas, christmas day, xmas, xmas day")
        add(Feast.date(month: 12, day: 26), "boxing day")
        add(Feast.date(month: 12, day: 31), "new years eve")
        add(Feast.weekday(0, month: 1, from: 15), "mlk day, martin luther king day")
        add(Feast.weekday(0, month: 2, from: 15), "presidents day")
        add(Feast.weekday(6, month: 5, from: 8), "mothers day")
        add(Feast.weekday(0, month: 5, from: 25), "memorial day")
        add(Feast.weekday(6, month: 6, from: 15), "fathers day")
        add(Feast.weekday(0, month: 9, from: 1), "labor day")
        add(Feast.weekday(3, month: 11, from: 22), "thanksgiving, thanksgiving day")
        add(Feast.weekday(4, month: 11, from: 23), "black friday")
        add(Feast.easter(offset: -47), "pancake day, shrove tuesday")
        add(Feast.easter(offset: -2), "good friday")
        add(Feast.easter(offset: 0), "easter, easter sunday, easter day")
        add(Feast.easter(offset: 1), "easter monday")
    }

    private mutating func addEnglishTimes() {
        add(TimeWord(daysAhead: 0), "today, tdy, for the rest of the day, for the rest of today")
        add(TimeWord(daysAhead: 1), "tomorrow, tmrw, tmr, tmw, tomorow, tommorow, tommorrow, tomoz, 2 moro")
        add(TimeWord(daysAhead: 0, part: .night), "tonight, tonite, to night, 2 nite")
        add(TimeWord(daysAhead: 0, part: .lateNight), "late tonight")
        add(
            TimeWord(part: .earlyMorning),
            "first thing, first thing in the morning, early morning, early in the morning")
        add(
            TimeWord(part: .earlyMorning), "when i wake up, when i get up, before work, before school, before breakfast"
        )
        add(TimeWord(part: .morning), "in the morning, at breakfast, with breakfast, after breakfast")
        add(TimeWord(part: .morning, isSure: false), "morning, am, a . m .")
        add(TimeWord(part: .lateMorning), "late morning, mid morning, late in the morning, before lunch")
        add(TimeWord(part: .lunch), "at lunch, lunchtime, lunch time, with lunch, during lunch")
        add(TimeWord(part: .lunch, isSure: false), "lunch")
        add(TimeWord(part: .earlyAfternoon), "after lunch, early afternoon, early in the afternoon")
        add(TimeWord(part: .afternoon), "in the afternoon, after school, mid afternoon")
        add(TimeWord(part: .afternoon, isSure: false), "afternoon, pm, p . m ., arvo")
        add(TimeWord(part: .lateAfternoon), "late afternoon, late in the afternoon")
        add(
            TimeWord(part: .earlyEvening),
            "after work, early evening, before dinner, at dinner, with dinner, dinnertime")
        add(TimeWord(part: .evening), "in the evening, after dinner")
        add(TimeWord(part: .evening, isSure: false), "evening, eve")
        add(TimeWord(part: .night), "at night, in the night")
        add(TimeWord(part: .night, isSure: false), "night, nite")
        add(
            TimeWord(part: .lateNight),
            "at bedtime, before bedtime, before bed, before i go to bed, before going to bed")
        add(TimeWord(part: .lateNight), "when i go to bed, late at night, late evening")
        add(Eve(part: .evening), "the evening before, on the evening before, in the evening before")
        add(Eve(part: .night), "the night before, on the night before")
        add(TimeWord(clock: .noon), "noon, noonish, midday, mid day, high noon, noontime")
        add(TimeWord(clock: .midnight), "midnight, mid night")
        add(TimeWord(clock: .endOfDay), "eod")
        add(TimeWord(weekday: 4), "eow")
        add(TimeWord(daysAhead: 0, part: .night, isSure: false), "overnight")
        add(TimeWord(sun: "sunrise", isSure: false), "sunrise, sun up")
        add(TimeWord(sun: "sunset", isSure: false), "sunset, sundown")
        add(TimeWord(sun: "dawn", isSure: false), "dawn, daybreak")
        add(TimeWord(sun: "dusk", isSure: false), "dusk, nightfall")
        add(TimeWord(sun: "sunrise"), "when the sun rises, when the sun comes up")
        add(TimeWord(sun: "sunset"), "when the sun sets, when the sun goes down")
    }

    private mutating func addEnglishConditions() {
        add([
            .when: "when, as soon as, once, while, next time, the next time, upon, the moment",
            .whenever: "whenever, on days when, on days that, on any day, every time, each time, any time, anytime",
            .if: "if, only if, but only if, provided, as long as, in case",
            .unless: "unless, except when, except if, but not if, but not when",
            .will:
                "will, going to, gonna, forecast, is forecast, expected, is expected, about to, supposed to, meant to, itll, likely, might, wont, is coming, is on the way, is due, is likely",
            .has: "has, hasnt, been", .not: "not, isnt, no, hasnt, doesnt, wont, arent, dont, no longer",
            .above: "above, over, more than, higher than, warmer than, hotter than, exceeds, at least, stronger than",
            .below: "below, under, less than, lower than, colder than, cooler than", .degrees: "degrees, degree, deg",
            .rained: "rained", .weather: "weather, day, days", .outside: "outside, out, outdoors",
            .free:
                "free, time, free time, a moment, a free moment, some time, spare time, a chance, nothing on, available, spare, to spare",
            .theLast: "the last, the past, over, more than", .aWhile: "for a while, for a bit, for some time",
        ])
        add(
            Cue.filler,
            """
            it, its, is, there, theres, i, im, am, we, are, be, gets, get, goes, go, stay, stays, still, the, a, an,
            any, some, weather, drops, falls, rises, climbs, reaches, turns, becomes, looks, starts, starts to,
            begins to, next, sky, index, level, count, speed, really, already, have, outside, out, to, does, drop,
            fall, rise, like, weathers, got, gonna, ive, need, getting, currently, also, on the way, coming
            """)
        add(State("dry", .weather), "dry, not raining, isnt raining, doesnt rain, no rain, wont rain")
        add(
            State("dry", .weather, isOnset: true),
            """
            stops raining, stopped raining, quits raining, done raining, finishes raining, finished raining, rain stops,
            rain has stopped, rain lets up, rain has let up, rain eases, rain eases off, rain passes, rain has passed,
            rain is over, rain ends, rain has ended, rain clears, rain clears up
            """)
        add(
            State("not snowing", .weather, isOnset: true),
            "stops snowing, stopped snowing, snow stops, snow has stopped")
        add(
            State("raining", .hazard),
            "raining, rains, rain, rainy, wet, the rain starts, the rain begins, the rain comes")
        add(State("snowing", .hazard), "snowing, snows, snow, snowy")
        add(State("sunny", .weather), "sunny, sun is out, sun comes out, sun is shining, sun shines, sunshine")
        add(State("clear", .weather), "clear")
        add(State("cloudy", .weather), "cloudy, overcast")
        add(State("foggy", .hazard), "foggy, fog, misty")
        add(State.frost, "frost, frosty, freezing, freezes, freeze, icy, below freezing, sub zero")
        add(State.thaw, "above freezing")
        add(State.cold, "cold, chilly")
        add(State.warm, "warm")
        add(State.hot, "hot")
        add(State.calm, "calm")
        add(State.windy, "windy")
        add(State.stormy, "stormy, storm")
        add(State.nice, "nice, good, fine, fair")
        add(State("uv above 6", .hazard), "uv is high, uv index is high")
        add(State("pollen above 50", .other), "pollen is high, pollen count is high")
        add(State("aqi below 40", .other), "air is clean, air is good, air quality is good")
        add(State("aqi above 60", .other), "air is bad, air quality is bad, air quality is poor")
        add(State.officeHours, "during office hours, in office hours, during business hours, during working hours")
        add(State.outsideOfficeHours, "outside office hours, outside business hours, outside working hours")
        add(State("dark", .other), "dark, after dark")
        add(State("daylight", .other), "light, daylight, in daylight, before dark, before it gets dark, sun is up")
        add(State("busy", .other), "busy, in a meeting")
        add(State("on a break", .other), "on a break")
        add(State("time to leave", .moment), "time to leave, time to go, to leave, should leave")
        add(Quantity.temperature, "temperature, temp")
        add(Quantity.wind, "wind, winds")
        add(Quantity(name: "feels like", scale: .temperature), "feels, feels like")
        add(Quantity(name: "gusts", scale: .speed), "gusts, gust")
        add(Quantity(name: "humidity"), "humidity")
        add(Quantity(name: "uv"), "uv")
        add(Quantity(name: "chance of rain"), "chance of rain, risk of rain")
        add(Quantity(name: "aqi", isWeather: false), "aqi, air quality")
        add(Quantity(name: "pollen", isWeather: false), "pollen")
        add(QuantityUnit(symbol: "kn", scale: .speed), "knots, kn, kt")
        add(QuantityUnit(symbol: "", scale: .plain), "percent, per cent")
    }

    private mutating func addEnglishPlaces() {
        add([
            .me: "i, im, we, i am, we are",
            .leave: "leave, leaving, leave from, get out of, head out of, get off, exit",
            .near:
                "near, at, in, by, close to, near to, next to, around, pass, pass by, passing, drive past, walk past, go past",
            .away: "away from", .atPlace: "at, near", .any: "any, some", .open: "open", .isOpen: "is open, opens",
        ])
        add(
            Cue.arrive,
            """
            get, get to, get back, get back to, arrive, arrive at, arrive in, reach, come, come to, come back, go to,
            go, return, return to, arriving, arriving at, getting, getting to, back, back at, enter, get into
            """)
        let home = PlaceWord(names: ["home"])
        let work = PlaceWord(names: ["work", "office"])
        add(home, "home, house")
        add(work, "work, office")
        add(Departure(place: home, isClause: true), "on my way to work, on the way to work, on my way out")
        add(Departure(place: work, isClause: true), "on my way home, on the way home")
        add(PlaceKind(name: "supermarket"), "supermarket, grocery store, grocery, store, shop, shops")
        add(PlaceKind(name: "pharmacy"), "pharmacy, chemist, chemists, drugstore, drug store")
        add(PlaceKind(name: "post office"), "post office")
        add(PlaceKind(name: "post box"), "post box, postbox, mailbox")
        add(PlaceKind(name: "gas station"), "gas station, petrol station")
        add(PlaceKind(name: "hardware"), "hardware store, hardware shop")
        add(PlaceKind(name: "atm"), "atm, cash machine")
        add(PlaceKind(name: "bakery"), "bakery")
        add(PlaceKind(name: "cafe"), "cafe, café, coffee shop")
        add(PlaceKind(name: "florist"), "florist, flower shop")
    }
}
