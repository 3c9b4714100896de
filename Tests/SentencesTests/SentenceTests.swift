import Bus
import Notation
import Sentences
import Testing

struct SentenceTests {
    @Test(arguments: [
        ("remind me to call mum tomorrow at 5", "Call mum: on 06-09 and at 17:00; until done"),
        ("TMRW AT NINE THIRTY PAY BEN", "PAY BEN: on 06-09 and at 09:30; until done"),
        ("could you please remind me on friday to post the form", "Post the form: on 06-11 and at 09:00; until done"),
        ("check the oven in an hour and a half", "Check the oven: on 06-08 and at 14:50; until done"),
        ("set a reminder for 20 minutes", "Reminder: on 06-08 and at 13:40; until done"),
        ("renew the pass sometime in February", "Renew the pass: on 2028-02-01 and at 09:00; until done"),
        ("leave early on Friday", "Leave early: on 06-11 and at 09:00; until done"),
        ("tea 4 min", "Tea: on 06-08 and at 13:24; until done"),
        ("dinner with Jo at 7", "Dinner with Jo: on 06-08 and at 19:00; until done"),
        ("lock up friday at midnight", "Lock up: on 06-12 and at 00:00; until done"),
        ("ring the vet at quarter to four on the 22nd", "Ring the vet: on 06-22 and at 15:45; until done"),
        ("file the claim the last friday of august", "File the claim: on 08-27 and at 09:00; until done"),
        ("order the turkey 2 weeks before christmas", "Order the turkey: on 12-11 and at 09:00; until done"),
        ("hide eggs on easter morning", "Hide eggs: on 2028-04-16 and at 09:00; until done"),
        ("vote 2027-09-12T10:15", "Vote: on 09-12 and at 10:15; until done"),
        (
            "pack 2 hours before my flight on sunday at 3pm",
            "Pack 2 hours before my flight: on 06-13 and at 13:00; until done"
        ),
        ("prune in the second week of march on a friday", "Prune: on 2028-03-10 and at 09:00; until done"),
        ("drain the pasta 12 minutes after 6pm", "Drain the pasta: on 06-08 and at 18:12; until done"),
        ("get the cake saturday morning before eleven", "Get the cake: on 06-12 and at 09:00; by 06-12 11:00"),
        (
            "nag me every 5 minutes to bin it tonight",
            "Bin it: on 06-08 and at 20:00; until done; repeat every 5min up to 12 times"
        ),
        ("um remind me in like ten minutes to stir", "Stir: on 06-08 and at 13:30; until done"),
        ("find an hour this weekend to oil the deck", "Oil the deck: on 06-12..06-13; by 06-13; takes 1h"),
        (
            "Dad's birthday on july 3, warn me a week before",
            "Dad's birthday: on 07-03 and at 09:00; by 07-03; warn 7d before"
        ),
        ("send the invoice today", "Send the invoice: anytime; by 06-08"),
        ("send the invoice by thursday 4pm", "Send the invoice: anytime; by 06-10 16:00"),
        (
            "renew the lease before the end of next month, warn me a week before",
            "Renew the lease: anytime; by 07-31; warn 7d before"
        ),
        ("call the bank during office hours", "Call the bank: (on weekdays and between 09:00 and 17:00); until done"),
        ("hoover outside office hours", "Hoover: not (on weekdays and between 09:00 and 17:00); until done"),
        ("hoover but not in office hours", "Hoover: not (on weekdays and between 09:00 and 17:00); until done"),
        ("walk the dog but not after dark", "Walk the dog: not dark; until done"),
        ("mow tomorrow but not before sunrise", "Mow: on 06-09 and not before sunrise; until done"),
        ("mow tomorrow but not before 10", "Mow: on 06-09 and at 10:00; until done"),
        ("mow tomorrow but not after 5pm", "Mow: anytime; by 06-09 17:00"),
        ("mow not before friday", "Mow: on 06-11 and at 09:00; until done"),
        ("learn to juggle someday", "Learn to juggle: anytime; until done"),
    ])
    func aOneOffStaysUntilItIsDone(text: String, expected: String) throws { #expect(try read(text) == expected) }

    @Test(arguments: [
        ("pay rent on the last weekday of every month", "Pay rent: on last weekday and at 09:00; each until done"),
        ("water the fern every 3 days", "Water the fern: every 3 days from 06-09 and at 09:00; each until done"),
        ("water the fern 3 days after I last did it", "Water the fern: at 09:00; again 3 days after done"),
        ("ring Gran if I haven't called her for two weeks", "Ring Gran: at 09:00; again 2 weeks after done"),
        ("bins every other thursday evening", "Bins: every 2 weeks from 06-10 and at 19:00; each until done"),
        (
            "stand-up mon-wed at 9:15am until july",
            "Stand-up: on mon, tue, wed and at 09:15 and on 06-08..06-30; each until done"
        ),
        ("drops at 7 and 19 daily for 5 days", "Drops: (at 07:00 or at 19:00) and on 06-08..06-12; each until done"),
        ("piano every monday at 4, 3 times", "Piano: on mon and at 16:00 and on 06-08..06-28; each until done"),
        ("log hours every day except sundays at 6pm", "Log hours: at 18:00 and not on sun; each until done"),
        ("Ada's birthday every year on 9 november", "Ada's birthday: on nov 9 and at 09:00; each until done"),
        ("stretch every 2 hours", "Stretch: every 2h from 06-08 15:20 and between 08:00 and 21:00; each until done"),
        ("run 3 times a week when it is dry, 45 minutes", "Run: dry; 3 times a week; takes 45min"),
        ("lift 2x a week if it's dry", "Lift: dry; twice a week; takes 30min"),
        (
            "Ada's birthday every 9 november, warn me a week before",
            "Ada's birthday: on nov 9 and at 09:00; each until done; warn 7d before"
        ),
        ("feed Tom daily from june 10 to june 17 at 6pm", "Feed Tom: at 18:00 and on 06-10..06-17; each until done"),
        ("rest every holiday at 10am", "Rest: on holidays and at 10:00; each until done"),
        (
            "turn the dough every 20 minutes for 2 hours",
            "Turn the dough: every 20min from 06-08 13:40 and on 06-08 and not (on 06-08 and after 15:21); each until done"
        ),
        (
            "turn the dough every 20 minutes for the next 2 hours",
            "Turn the dough: every 20min from 06-08 13:40 and on 06-08 and not (on 06-08 and after 15:21); each until done"
        ),
        (
            "stretch every hour for 5 minutes",
            "Stretch: every 1h from 06-08 14:20 and between 08:00 and 21:00; each until done; takes 5min"
        ),
        (
            "stand up every hour until 4pm today",
            "Stand up: every 1h from 06-08 14:20 and on 06-08 and not (on 06-08 and after 16:01); each until done"
        ),
        (
            "stand up every hour until friday at noon",
            "Stand up: every 1h from 06-08 14:20 and between 08:00 and 21:00 and on 06-08..06-11 and not (on 06-11 and after 12:01); each until done"
        ),
        (
            "drink every hour until 5pm every day",
            "Drink: every 1h from 06-08 14:20 and between 08:00 and 17:00; each until done"
        ),
        (
            "scrape the car whenever it is below zero at 7am",
            "Scrape the car: at 07:00 and temperature below 0°C; up to 30min late"
        ),
        (
            "check on Bo every hour until 7am",
            "Check on Bo: every 1h from 06-08 14:20 and on 06-08..06-09 and not (on 06-09 and after 07:01); each until done"
        ),
        (
            "drink every hour until 5pm on weekdays",
            "Drink: every 1h from 06-08 14:20 and between 08:00 and 17:00 and on weekdays; each until done"
        ),
        (
            "take pills every 2 hours from 8am to 8pm",
            "Take pills: every 2h from 06-08 08:00 and between 08:00 and 20:01; each until done"
        ),
        (
            "baste every 20 minutes tomorrow from 1pm until 4pm",
            "Baste: every 20min from 06-09 13:00 and between 13:00 and 16:01 and on 06-09; each until done"
        ),
        (
            "look up every hour for the rest of the day",
            "Look up: every 1h from 06-08 14:20 and between 08:00 and 21:00 and on 06-08; each until done"
        ),
        (
            "check on Bo every 2 hours tonight until 6am",
            "Check on Bo: every 2h from 06-08 20:00 and between 20:00 and 06:01 and on 06-08..06-09 and not (on 06-09 and after 06:01); each until done"
        ),
        ("feed the lamb every 4 hours around the clock", "Feed the lamb: every 4h from 06-08 17:20; each until done"),
        (
            "check on Bo every 3 hours until tomorrow morning",
            "Check on Bo: every 3h from 06-08 16:20 and on 06-08..06-09 and not (on 06-09 and after 09:01); each until done ?"
        ),
        (
            "report every friday at 3pm, warn me the day before",
            "Report: on fri and at 15:00; each until done; warn 1d before"
        ),
        (
            "report every friday at 3pm, give me a heads up 2 hours before",
            "Report: on fri and at 15:00; each until done; warn 2h before"
        ),
        (
            "report every friday at 3pm with a 2 hour warning",
            "Report: on fri and at 15:00; each until done; warn 2h before"
        ),
        (
            "whenever it is going to rain tomorrow fetch the cushions",
            "Fetch the cushions: at 18:00 and raining within the next 1d4h; up to 30min late"
        ),
        ("dose every 8 hours from now", "Dose: every 8h from 06-08 21:20; each until done"),
        ("wax the car whenever it is sunny on saturday", "Wax the car: on sat and sunny"),
        ("drops morning and night", "Drops: (at 09:00 or at 20:00); each until done"),
        (
            "row once a week, preferably after work",
            "Row: anytime; once a week; takes 30min; prefer between 17:00 and 21:00"
        ),
        ("keep reminding me every day until I ring the bank", "Ring the bank: at 09:00; until done"),
        ("floss twice a day", "Floss: between 08:00 and 21:00; twice a day"),
        ("swim twice a week on tuesday and saturday", "Swim: on tue, sat and at 09:00; each until done"),
        (
            "swim every other week on monday and friday at 7am",
            "Swim: (every 2 weeks from 06-11 or every 2 weeks from 06-21) and at 07:00; each until done"
        ),
        (
            "stretch every day at 8am except sundays and tomorrow",
            "Stretch: at 08:00 and not on sun and not on 06-09; each until done"
        ),
        (
            "stretch every day at 8am except sundays, 10 times",
            "Stretch: at 08:00 and not on sun and on 06-08..06-19; each until done"
        ),
        (
            "pay jo every friday except the last friday of the month",
            "Pay jo: on fri and at 09:00 and not on last fri; each until done"
        ),
        (
            "pay jo every friday except the first friday of each month",
            "Pay jo: on fri and at 09:00 and not on first fri; each until done"
        ),
    ])
    func aRepeatIsTheKindThatIsMeant(text: String, expected: String) throws { #expect(try read(text) == expected) }

    @Test(arguments: [
        ("buy milk when I'm near a supermarket", "Buy milk: near any supermarket; until done"),
        ("when i get to the gym book a class", "Book a class: arriving at gym; until done"),
        ("badge out whenever I leave work", "Badge out: leaving office"),
        ("fix the tap next time I'm at Mum's flat", #"Fix the tap: near "Mum's flat"; until done"#),
        ("wash the car on a sunny day", "Wash the car: sunny; until done"),
        (
            "paint the fence when it will be dry for 6 hours and above 12",
            "Paint the fence: dry for the next 6h and temperature above 12°C; until done"
        ),
        (
            "cover the basil if it's going to freeze tonight",
            "Cover the basil: on 06-08 and at 18:00 and temperature below 0°C within the next 14h; up to 30min late; once"
        ),
        (
            "water the lawn every evening unless it has rained",
            "Water the lawn: at 19:00 and not rainfall above 1mm in the last 2d; each until done; up to 30min late"
        ),
        ("surf when the wind at the office is over 12 knots", "Surf: wind above 12kn at office; until done"),
        ("tell me when to leave for each meeting", "When to leave for each meeting: time to leave"),
        ("fly the kite on a windy saturday", "Fly the kite: on sat and wind above 8m/s; until done"),
        ("get the sheets in before it rains", "Get the sheets in: raining within the next 1h; until done"),
        ("buy bread on the way home", "Buy bread: leaving office; until done"),
        ("remind me at the gym tomorrow to pay", "Pay: on 06-09 and near gym; until done"),
        ("ring Jo if I'm not home by 10pm", "Ring Jo: on 06-08 and at 22:00 and not near home; up to 30min late; once"),
        ("go to the gym when it's open", "Go to the gym: gym is open; until done"),
        ("wax the car when it's sunny on a weekend", "Wax the car: on weekends and sunny; until done"),
        ("sort photos when I have 20 minutes", "Sort photos: free for 20min; until done"),
        (
            "find the slides 15 minutes before the review",
            #"Find the slides 15 minutes before the review: each event "review" begins in 15min; until done"#
        ),
        (
            "water the lawn if it hasn't been raining for 3 days",
            "Water the lawn: not raining for the last 3d; until done"
        ),
        ("mow when it hasn't been raining for 2 hours", "Mow: not raining for the last 2h; until done"),
        (
            "water the pots every day at 7pm unless it has rained today",
            "Water the pots: at 19:00 and not rainfall above 1mm in the last 19h; each until done; up to 30min late"
        ),
        (
            "water the pots tomorrow at 7am unless it has rained today",
            "Water the pots: on 06-09 and at 07:00 and not rainfall above 1mm in the last 7h; up to 30min late; once"
        ),
        (
            "wash the car on saturday if it isn't going to rain",
            "Wash the car: on 06-12 and between 08:00 and 21:00 and not raining for the next 12h; once"
        ),
    ])
    func weatherPlacesAndFreeTimeAreConditions(text: String, expected: String) throws {
        #expect(try read(text) == expected)
    }

    @Test(arguments: [
        (
            "påminn mig att vattna blommorna var tredje dag",
            "Vattna blommorna: every 3 days from 06-09 and at 09:00; each until done"
        ),
        ("påminn mig om att ringa Bo imorgon kl 17", "Ringa Bo: on 06-09 and at 17:00; until done"),
        ("ring banken i morgon halv tre", "Ring banken: on 06-09 and at 14:30; until done"),
        ("hämta paketet på fredag kl 7.45", "Hämta paketet: on 06-11 and at 07:45; until done"),
        ("köp sill två dagar före midsommar", "Köp sill: on 06-23 and at 09:00; until done"),
        ("spring tre gånger i veckan när det är uppehåll, 40 min", "Spring: dry; 3 times a week; takes 40min"),
        ("stretcha när jag kommer till gymmet", "Stretcha: arriving at gym; until done"),
        ("deklarera senast 3/7", "Deklarera: anytime; by 07-03"),
    ])
    func swedishIsReadWhateverTheUsersLanguageIs(text: String, expected: String) throws {
        #expect(try read(text) == expected)
    }

    @Test(arguments: [
        "Buy 2 tickets for Friday's game", "Call May", "Read The Sun Also Rises", "Look at 3 flats",
        "Write the weekly report",
        "Add 1/2 cup of oats", "Take vitamin B12", "Ask Sam if it is raining", "Meet Jo at 12 High Street",
        "Book the cabin for 7 days",
        "Buy presents for Christmas", "Pack the first aid kit", "Watch \"28 Days Later\"",
    ])
    func wordsThatBelongToTheNameStayInIt(name: String) throws {
        #expect(try read(name) == "\(name): ?")
        #expect(try read("remind me on thursday at 2pm to " + name) == "\(name): on 06-10 and at 14:00; until done")
    }

    @Test(arguments: [
        ("call Bo tomorrow at 8", "on 06-09 and at 08:00", "on 06-09 and at 20:00"),
        ("call Bo next friday at 2", "on 06-18 and at 14:00", "on 06-11 and at 14:00"),
        ("call Bo on tuesday at 4pm", "on 06-08 and at 16:00", "on 06-15 and at 16:00"),
        ("call Bo friday the 12th", "on 11-12 and at 09:00", "on 06-12 and at 09:00"),
    ])
    func twoReadingsAreAQuestion(text: String, first: String, second: String) throws {
        #expect(try read(text) == "Call Bo: \(first); until done ?")
        #expect(try read(text, answers: [0]) == "Call Bo: \(first); until done")
        #expect(try read(text, answers: [1]) == "Call Bo: \(second); until done")
    }

    @Test(arguments: [
        ("call Bo today at 9am", "has passed"), ("call Bo on 31 june", "no such day"), ("call Bo at 3pm EST", "EST"),
        ("call Bo tomorrow at 25:00", "25"), ("call Bo last monday", "has passed"),
        ("call Bo every minute", "once in two minutes"), ("call Bo when the parcel comes", "when the parcel"),
        ("call Bo when I get to the dentist", "\"dentist\""),
        ("iron a shirt the night before my interview", "\"the night before\" cannot be used alone"),
    ])
    func whatCannotBeUsedIsNamed(text: String, cause: String) throws {
        let sentence = try Sentence(text, in: context())
        #expect(sentence.rule == nil)
        #expect(sentence.question?.text.contains(cause) == true, "\(String(describing: sentence.question))")
    }

    @Test(arguments: ["if it hasn't rained since monday", "if there has been no rain since monday"])
    func weatherSinceADayIsAskedAbout(clause: String) throws {
        #expect(try read("water the ferns " + clause).hasSuffix("?"))
    }

    @Test(arguments: ["warn me a week before and a day before", "warn me the evening before"])
    func aWarningThatCannotBeSetIsAskedAbout(clause: String) throws {
        #expect(try read("report every friday at 3pm, " + clause).hasSuffix("?"))
    }

    @Test func notAboveATemperatureIsAskedAbout() throws {
        let text = "cover the basil if it won't be above 5 degrees tonight"
        #expect(try read(text).hasSuffix("?"))
        #expect(try read(text, answers: [0]).contains("not temperature above 5°C for the next 14h"))
        #expect(try read(text, answers: [1]).contains("not temperature above 5°C within the next 14h"))
    }

    @Test func aPartThatIsNotUnderstoodIsNeverDroppedInSilence() throws {
        let text = "call Bo tomorrow at 3 unless the parcel comes"
        #expect(try read(text) == "Call Bo unless the parcel comes: on 06-09 and at 15:00; until done ?")
        #expect(try read(text, answers: [1]) == "Call Bo unless the parcel comes: ?")
    }

    @Test(arguments: [("en_US.UTF-8", "09-10"), ("en_GB.UTF-8", "10-09"), ("sv_SE", "10-09"), ("C.UTF-8", "09-10")])
    func aDateInDigitsFollowsTheLocale(locale: String, day: String) throws {
        #expect(try read("vote on 9/10", in: context(locale: locale)) == "Vote: on \(day) and at 09:00; until done")
    }

    @Test func aBareNumberTakesTheUsersUnits() throws {
        #expect(
            try read("swim when it's above 80 and the wind is under 10", in: context(units: .imperial))
                == "Swim: temperature above 80°F and wind below 10mph; until done")
    }

    @Test func anHourThatTheClockRepeatsIsCountedFromItsFirst() throws {
        let night = try context(now: "2027-10-31T00:30:00Z", zone: "Europe/Stockholm")
        #expect(try read("feed in an hour", in: night) == "Feed: on 10-31 and 1h after at 02:30; until done")
    }

    @Test func theUnderstoodWordsAreMarked() throws {
        let stretches = try Sentence("remind me to 🎂 bake on friday for Zoë", in: context()).stretches
        #expect(stretches.map(\.text) == ["remind me to 🎂 bake ", "on friday", " for Zoë"])
        #expect(stretches.map(\.isUnderstood) == [false, true, false])
    }

    @Test func aLongNameIsKeptInTheNoteAndALongerTextIsRefused() throws {
        let name = "A" + String(repeating: "b", count: 900)
        #expect(try Sentence(name + " tomorrow", in: context()).rule?.hasSuffix("note \"\(name)\"") == true)
        #expect(throws: Fault("a sentence can have at most 1000 characters")) {
            try Sentence(name + name, in: context())
        }
    }
}
