import Testing

/// Words that change what a time or a condition beside them means, such as "stops", "at most" and "the night before".
struct QualifierTests {
    @Test(arguments: [
        ("go out whenever it stops raining", "Go out: dry and not (dry for the last 1h)"),
        ("wipe the bench after the rain stops", "Wipe the bench: dry; until done"),
        ("mow an hour after it stops raining", "Mow: dry for the last 1h; until done"),
        ("go out as soon as the rain lets up", "Go out: dry; until done"),
        ("when the rain is over go out", "Go out: dry; until done"),
        ("when the rain starts take the washing in", "Take the washing in: raining; until done"),
        ("drive off when the fog lifts", "Drive off when the fog lifts: ?"),
        ("when the storm passes check the roof", "When the storm passes check the roof: ?"),
        ("go out when it is raining less", "Go out less: raining; until done ?"),
        ("go out when the rain stops", "Go out: dry; until done"),
        ("shovel when it stops snowing", "Shovel: not snowing; until done"),
        ("skotta varje gång det slutar snöa", "Skotta: not snowing and not (not snowing for the last 1h)"),
    ])
    func eachEndOfTheRainNeedsRainBeforeIt(text: String, expected: String) throws {
        #expect(try read(text) == expected)
    }

    @Test func aLengthAfterAPlaceIsAskedAbout() throws {
        let text = "stretch whenever I'm at home for 2 hours"
        #expect(try read(text) == "Stretch: near home for the last 2h ?")
        #expect(try read(text, answers: [1]) == "Stretch: near home; takes 2h")
        #expect(try read("rest at 6pm unless I'm at home for 2 hours").contains("not (near home for the last 2h)"))
        #expect(try read("rest when it rains or I'm at home for 2 hours").contains("or near home for the last 2h"))
        #expect(try read("eat once I have been home for a while") == "Eat: near home for the last 30min; until done")
        #expect(
            try read("go out if I stay home for more than 3 hours") == "Go out: near home for the last 3h; until done")
        #expect(
            try read("call home when I'm away from home for 3 days")
                == "Call home: not near home for the last 3d; until done")
    }

    @Test(arguments: [
        ("air out whenever it is hot at most once a day", "Air out: temperature above 27°C; at most every 1d"),
        ("air out whenever it is hot, no more than twice a day", "Air out: temperature above 27°C; at most every 12h"),
        ("air out whenever it is hot, every 3 hours at most", "Air out: temperature above 27°C; at most every 3h"),
        ("vädra varje gång det är hett, högst en gång om dagen", "Vädra: temperature above 27°C; at most every 1d"),
        ("air out whenever it is hot, max once a day", "Air out: temperature above 27°C; at most every 1d"),
        ("water when it is dry, at most twice a week", "Water: dry; at most every 3d12h"),
        ("play every day for at most 30 minutes", "Play: anytime; once a day; takes 30min"),
        ("call Max every day", "Call Max: at 09:00; each until done"),
        ("take a painkiller at most 4 times a day", "Take a painkiller at most 4 times a day: ?"),
    ])
    func atMostIsALimitAndNoHabit(text: String, expected: String) throws {
        #expect(try read(text) == expected)
    }

    @Test(arguments: [
        ("take the pill at 8am the next 3 times", "Take the pill: at 08:00 and on 06-08..06-11; each until done"),
        ("go out whenever it is dry, 3 times", "Go out 3 times: dry ?"),
        ("go out when it is dry the next 3 times", "Go out the next 3 times: dry; until done ?"),
        ("take the pill at 7pm for the next 3 days", "Take the pill: at 19:00 and on 06-08..06-10; each until done"),
        ("take the pill at 7pm for 3 days", "Take the pill for 3 days: on 06-08 and at 19:00; until done ?"),
        (
            "book the cabin for the next 3 days tomorrow",
            "Book the cabin for the next 3 days: on 06-09 and at 09:00; until done"
        ),
        ("wear a tie the next 3 Mondays", "Wear a tie: on mon and at 09:00 and on 06-08..06-29; each until done"),
        ("feed Tom for the next two evenings", "Feed Tom: at 19:00 and on 06-08..06-09; each until done"),
        ("walk the next 4 weekdays at 7am", "Walk: on weekdays and at 07:00 and on 06-08..06-14; each until done"),
        ("knock 3 times tomorrow at 5pm", "Knock 3 times: on 06-09 and at 17:00; until done"),
    ])
    func aCountIsKeptOrAskedAbout(text: String, expected: String) throws {
        #expect(try read(text) == expected)
    }

    @Test(arguments: [
        ("pack the evening before 20 June", "Pack: on 06-19 and at 19:00; until done"),
        ("flight on sunday at 3pm, remind me the night before", "Flight: on 06-12 and at 20:00; until done"),
        ("bins out the evening before every Tuesday", "Bins out: on mon and at 19:00; each until done"),
        ("packa kvällen före 20 juni", "Packa: on 06-19 and at 19:00; until done"),
        ("remind me the night before Christmas to wrap", "Wrap: on 12-24 and at 20:00; until done"),
        ("pack the evening before Sunday at 6pm", "Pack: on 06-12 and at 18:00; until done"),
        (
            "note tomorrow at 5pm what I ate the night before",
            "Note what I ate the night before: on 06-09 and at 17:00; until done ?"
        ),
        ("bins out the evening before the first Monday of every month", "Bins out: ?"),
        ("bins out the night before the last Friday of the month", "Bins out: ?"),
        (
            "check the balance the evening before the 15th of every month",
            "Check the balance: on day 14 and at 19:00; each until done"
        ),
        ("read up the evening before each meeting", "Read up the evening before each meeting: ?"),
        ("pack the night before my flight", "Pack the night before my flight: ?"),
    ])
    func theEveningBeforeIsOnTheDayBefore(text: String, expected: String) throws {
        #expect(try read(text) == expected)
    }
}
