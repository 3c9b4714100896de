import Bus
import TestSupport
import Testing

struct TaskImportTests {
    let box: Sandbox

    init() throws { box = try Sandbox() }

    private static let todoist = """
        TYPE,CONTENT,DESCRIPTION,PRIORITY,INDENT,AUTHOR,RESPONSIBLE,DATE,DATE_LANG,TIMEZONE,DURATION,DURATION_UNIT,DEADLINE,DEADLINE_LANG
        section,Yard,,,,,,,,,,,,
        task,Rake @out,"Front
        and ""back""\",1,1,,,every monday at 9am,en,,,,,
        note,Bags are in the shed,,,,,,,,,,,,
        task,Compost,,4,2,,,Mar 5 2020,en,,30,minute,,
        ,,,,,,,,,,,,,
        task,Hecke,,4,1,,,jeden Montag,de,,,,,
        task,Oil,,4,1,,,every! 3 months,en,,,,,

        """

    private func rules(in name: String, _ text: String) throws -> [String] {
        try box.opp("import", box.write(name, text), "--dry-run", "--json").jsonObjects.map {
            try
                "\($0.required("name", as: String.self)): \($0.required("when", as: String.self))\($0["done"] == true ? " DONE" : "")"
        }
    }

    @Test func todoistsDatesAreReadAsSentences() throws {
        let expected = [
            #"Rake: on mon and at 09:00; each until done; priority high; list "Garden"; note "Front · and \"back\" · Bags are in the shed · @out · Section: Yard""#,
            #"Compost: anytime; by 2020-03-05; takes 30min; list "Garden"; note "Part of: Rake · Section: Yard""#,
            #"Hecke: anytime; until done; list "Garden"; note "jeden Montag · Section: Yard""#,
            #"Oil: at 09:00; again 3 months after done; list "Garden"; note "Section: Yard""#,
        ]
        #expect(try rules(in: "Garden [123].csv", Self.todoist) == expected)
        let saved = "\u{FEFF}My tasks\n\n" + Self.todoist.replacing(",", with: ";")
        #expect(try rules(in: "Garden.csv", saved.replacing("\n", with: "\r\n")) == expected)
        #expect(try box.opp("import", "Garden.csv").contains("Hecke: Its date, \"jeden Montag\", was not understood."))
    }

    @Test func todoistsOwnWordsAndZonesAreKept() throws {
        let file = """
            TYPE,CONTENT,DATE,TIMEZONE
            task,A,every 3rd friday,
            task,B,"every 1, 15",
            task,C,5 Jan 2097 14:00,America/New_York
            task,D,every month,
            task,E,10.01.2097,
            """
        let read = try rules(in: "P (1).csv", file)
        #expect(read[0] == #"A: on third fri and at 09:00; each until done; list "P""#)
        #expect(read[1].hasPrefix("B: on day 1, day 15 and at 09:00"))
        #expect(try box.opp("import", "P (1).csv", "--dry-run", "--json").contains("2097-01-05T19:00:00Z"))
        let told = try box.opp("import", "P (1).csv")
        #expect(told.contains("D: The file does not say") && told.contains("may be the other way round"))
    }

    @Test func aRepeatThatIsBehindIsOwedAndAShortMonthIsNotSkipped() throws {
        try box.opp("import", box.write("todo.txt", "Insure due:2020-12-01 rec:+1y\nRent due:2097-01-31 rec:+1m"))
        #expect(try box.opp("list", "--json").jsonObjects.map { $0["state"] == "owed" } == [true, false])
        #expect(try box.opp("export").contains("Rent: on last day"))
    }

    @Test func aSecondTaskOfOneNameArrivesWhereverItIsAdded() throws {
        try box.opp("import", box.write("todo.txt", "Pay due:2097-01-10"))
        try box.opp("import", box.write("todo.txt", "Pay due:2097-02-10\nPay due:2097-01-10"))
        #expect(try box.opp("export") == "Pay: anytime; by 2097-01-10\nPay (2): anytime; by 2097-02-10\n")
    }

    @Test func aNoteThatLooksLikeAConditionIsExported() throws {
        try box.opp("add", "A", "anytime; until done; note \"when: I get round to it\"")
        #expect(try box.opp("export", "--format", "vtodo").contains("DESCRIPTION:when: I get round to it\r\n"))
    }

    @Test func googlesRepeatsArriveOnce() throws {
        let file = """
            {"kind": "tasks#taskLists", "items": [{"title": "Home", "items": [
              {"id": "a", "title": "Post", "status": "needsAction", "scheduled_time": [{"current": true, "start": "2097-03-05T14:30:00Z"}]},
              {"id": "b", "title": "Old", "status": "completed", "due": "2020-01-01T00:00:00Z"},
              {"id": "c", "title": "Bins", "status": "needsAction", "task_recurrence_id": "r", "notes": "Green", "due": "2097-03-12T00:00:00Z"}],
             "recurrences": [{"id": "r", "title": "Bins", "schedule": {"first_instance_date": "2097-02-26T00:00:00Z",
              "interval": {"weekly": {}, "interval_multiplier": 2}, "time_zone": "UTC"}}]}]}
            """
        #expect(
            try rules(in: "Tasks.json", file) == [
                #"Post: on 2097-03-05 and at 14:30; by 2097-03-05 14:30; list "Home""#,
                #"Old: anytime; by 2020-01-01; list "Home" DONE"#,
                #"Bins: every 2 weeks from 2097-03-12 and at 09:00; each until done; from 2097-03-12; list "Home"; note "Green""#,
            ])
    }

    @Test func aWholeNumberMayHaveADecimalPoint() throws {
        let file = "TYPE,CONTENT,PRIORITY,DATE\ntask,Mow,1.0,\n"
        #expect(try rules(in: "Garden.csv", file) == [#"Mow: anytime; until done; priority high; list "Garden""#])
    }

    @Test func taskwarriorsRepeatsArriveOnce() throws {
        let file = """
            [
            {"uuid":"1","description":"Rent","status":"recurring","recur":"monthly","due":"20970101T000000Z","priority":"H"},
            {"uuid":"2","description":"Rent","status":"pending","parent":"1","due":"20970301T000000Z"},
            {"uuid":"3","description":"Gone","status":"deleted"},
            {"uuid":"4","description":"Tax","status":"waiting","wait":"20970201T000000Z","project":"Admin","tags":["money"]}
            ]
            """
        #expect(
            try rules(in: "export", file) == [
                "Rent: on day 1 and at 09:00; each until done; priority high; from 2097-03-01",
                ##"Tax: anytime; until done; from 2097-02-01; list "Admin"; note "#money""##,
            ])
    }

    @Test func aMonthlyRepeatOnThe31stKeepsTheShortMonths() throws {
        let file = #"[{"description":"Rent","status":"recurring","recur":"monthly","due":"20970131T000000Z"}]"#
        #expect(try rules(in: "export", file) == ["Rent: on last day and at 09:00; each until done; from 2097-01-31"])
    }

    @Test func aTodoTextIsKnownOnlyByItsNameOrByTheFlag() throws {
        let text = "(A) 2027-01-01 Call Bo +Work @phone due:2097-03-05\nx 2027-01-02 Old\nOil due:2097-01-01 rec:3m\n"
        #expect(
            try rules(in: "todo.txt", text) == [
                #"Call Bo: anytime; by 2097-03-05; priority high; list "Work"; note "@phone""#,
                "Old: anytime; until done DONE",
                "Oil: anytime; again 3 months after done; from 2097-01-01",
            ])
        #expect(try box.run("opp", "import", box.write("list.txt", text)).status == 2)
        #expect(try box.opp("import", "list.txt", "--format", "todo.txt").contains("Imported 2 tasks."))
    }

    @Test func importingTwiceAddsNothingAndNamesakesBothArriveAndItCanBeUndone() throws {
        try box.opp("add", "Call", "dry")
        try box.write("todo.txt", "Call\nCall\nWrite\n")
        #expect(try box.run("opp", "import", "todo.txt", "--replace").status == 2)
        try box.opp("import", "todo.txt")
        let all = try box.opp("export")
        #expect(
            all
                == "Call: dry\nCall (2): anytime; until done\nCall (3): anytime; until done\nWrite: anytime; until done\n"
        )
        try box.opp("undo")
        #expect(try box.opp("export") == "Call: dry\n")
        try box.opp("import", "todo.txt")
        try box.opp("done", "Write")
        try box.opp("rm", "Write")
        #expect(
            try box.opp("import", "todo.txt").hasPrefix("Imported 0 tasks.\nAlready here, and left as they are: 3."))
    }

    @Test func fiftyOverdueTasksGiveOneBriefing() throws {
        let alarm = "BEGIN:VALARM\nTRIGGER;RELATED=END:PT0S\nEND:VALARM"
        let tasks = (0..<50).map {
            "BEGIN:VTODO\nUID:\($0)\nSUMMARY:T\($0)\nDUE:20200101T090000Z\n\(alarm)\nEND:VTODO\n"
        }
        let notifier = try box.startCore().notifier
        try box.opp("import", box.write("a.ics", ics(head: tasks.joined())))
        try box.settle()
        #expect(notifier.alerts.filter { $0.kind != "briefing" }.isEmpty)
        try box.write("a.opps", box.opp("export"))
        let day = ["2097-03-01T05:00:00Z", "2097-03-02T05:00:00Z"].map { #"{"at":"\#($0)","topic":"tick"}"# + "\n" }
            .joined()
        #expect(try box.run("evaluator", "--opps", "a.opps", input: day).alerts.map(\.kind) == ["briefing"])
    }

    @Test(arguments: [
        ("BEGIN:VCALENDAR\nBEGIN:VTODO\nSUMMARY:A\nDUE:soon\nEND:VTODO\nEND:VCALENDAR\n", "line 4: DUE"),
        ("BEGIN:VCALENDAR\nBEGIN:VTODO\nSUMMARY:A\nEND:VCALENDAR\n", "line 4: expected END:VTODO"),
        ("BEGIN:VCALENDAR\nBEGIN:VTODO\nSUMMARY:A\n", "cut off at line 3"),
        ("BEGIN:VCALENDAR\nEND:VCALENDAR\n", "no tasks"),
        ("TYPE,CONTENT\ntask,A\ntask,\"B\n", "line 3: expected a closing quote"),
        ("TYPE,CONTENT\ntask,A\ntsak,B\n", "line 3: expected task"),
        ("[\n{\"description\":\"A\"},\n{\"descr\n", "line 3, column 8: expected a closing quote"),
        ("[\n{\"description\":\"A\"}\n{\"description\":\"B\"}]", #"line 3, column 1: expected "," or "]""#),
        ("{\"description\":\"A\"}\n\n{\"description\":soon}\n", "line 3, column 16: expected a value"),
        ("{\"items\": [\n  {\"title\": \"Å\",}\n]}", "line 2, column 17: expected a name in double quotes"),
        ("{\"items\": [\n  {\"title\" \"A\"}\n]}", #"line 2, column 12: expected ":""#),
        ("{\"items\": [\n  {\"title\": \"A\"}", #"line 2, column 17: expected "," or "]""#),
        ("(A) Ring the bank\nBuy milk +home\n", "--format todo.txt"),
        ("[{\"description\":\"A\",\"due\":\"x\"}]", "task 1: due"),
        ("{\"items\":[{\"items\":[{\"title\":\"A\"}]}]}", "list 1: task 1"),
    ])
    func aBrokenFileSaysWhereAndChangesNothing(text: String, cause: String) throws {
        let run = try box.run("opp", "import", box.write("file", text))
        #expect(run.status == 2 && run.errors.contains(cause), "\(run.errors)")
        #expect(try box.opp("export").isEmpty)
    }

    @Test(arguments: [
        ("Tasks.json", "// mine\n{\"items\": []}", "line 1, column 1: expected a value"),
        ("open.csv", "TYPE,CONTENT,DATE\n\ntask,\"Two\nlines\",\ntask,\"Ring,\n", "line 5: expected a closing quote"),
        (
            "lost.csv", "TYPE,CONTENT,DATE\ntask,\"Ring,\ntask,Mow,\ntask,\"A, b\",\n",
            "line 2: expected a closing quote"
        ),
        ("long.csv", "TYPE,CONTENT,DATE\ntask,Mow,\ntask,Apples, pears,\n", "line 3: expected 3 cells, found 4"),
        ("tasks.csv", "title,date\nRing,today\n", "expected a header with the columns"),
    ])
    func aBrokenFileIsJudgedAsWhatItsNameSays(name: String, text: String, cause: String) throws {
        let run = try box.run("opp", "import", box.write(name, text))
        #expect(run.status == 2 && run.errors.contains(cause), "\(run.errors)")
    }

    @Test(arguments: ["vtodo", "csv"]) func anExportIsImportedElsewhereAsItWas(format: String) throws {
        let opps =
            "\"=Pay, \\\"now\\\"\": anytime; by 2097-03-05; priority high; note \"a; b\"\nRun: dry; 3 times a week; takes 45min\n"
        try box.opp("import", box.write("a.opps", opps))
        let text = try box.opp("export", "--format", format)
        #expect(try box.opp("import", box.write("out", text)).hasPrefix("Imported 0 tasks."))
        #expect(!text.contains("\n\"=Pay"))
        let other = try Sandbox()
        try other.opp("import", other.write("in", text))
        #expect(try other.opp("export") == opps)
    }
}
