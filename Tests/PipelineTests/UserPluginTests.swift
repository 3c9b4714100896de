import Bus
import Linux
import TestSupport
import Testing

/// A folder with a manifest and shell scripts gets what a bundled plugin gets.
struct UserPluginTests {
    let box: Sandbox

    init() throws {
        box = try Sandbox()
        try box.write("config", "weather.provider = off\nlocation = 1,2\n")
    }

    private func addTide(manifest: String? = nil, script: String = "") throws {
        let usual = """
            { "name": "tide", "about": "High and low water", "program": "./sensor-tide",
              "settings": [ {"key": "tide.station", "type": "text", "about": "the station's number", "activates": true},
                            {"key": "tide.key", "type": "text", "about": "your API key", "secret": true} ],
              "topics": [ {"topic": "tide", "fields": {"height_m": "number"}} ],
              "commands": [], "channels": [], "hosts": ["tides.example"] }
            """
        try box.write("plugins/tide/sensor-tide", "#!/bin/sh\n" + script)
        try box.shell("chmod +x plugins/tide/sensor-tide")
        try box.write("plugins/tide/plugin.json", manifest ?? usual)
    }

    private func up() throws -> Child {
        let pipeline = try box.start("opp", "up")
        try eventually("the pipeline") { try !box.opp("status", "--json").contains("\"stopped\"") }
        return pipeline
    }

    private func finding(_ name: String) throws -> JSONObject? {
        try box.run("opp", "doctor", "--json").output.jsonObjects.first { $0["check"] == name.json }
    }

    @Test func theManualsExampleIsASensorACommandAndAChannel() throws {
        let page = try ManualPage("docs/writing-plugins.md")
        for file in ["plugin.json", "watch"] {
            #expect(
                try page.text.contains(Files.text(at: "\(projectRoot)/examples/plugins/disk/\(file)", limit: 10_000)))
        }
        let pipeline = try up()
        defer { pipeline.stop() }
        try box.shell("mkdir plugins; cp -r '\(projectRoot)/examples/plugins/disk' plugins")
        #expect(
            try box.opp("add", "Tidy", "disk.used_pct below 101; via diary").contains("one of the settings disk.path"))
        try box.opp("config", "set", "disk.diary", "~/diary")
        try eventually("the channel") {
            try box.publish("alert", ["id": Line.newID().json, "title": "Test", "channels": ["diary"]])
            return box.read("diary").contains("Test")
        }
        try box.opp("config", "set", "disk.path", "/")
        try eventually("the alert") { box.read("diary").contains(#""title":"Tidy""#) }
        #expect(try box.opp("disk").hasPrefix("/ is "))
        #expect(try box.opp("--help").contains("Show how full the disk last was"))
        #expect(try finding("disk")?["ok"] == true)
    }

    @Test func theExampleOfPricesIsLookedAheadIn() throws {
        let hour = Instant(seconds: Timestamp.now.instant.seconds / 3600 * 3600)
        let rows = (-2..<12).map { "\(hour + .hours($0)),\($0 == 5 || $0 == 6 ? "-0.05" : "0.9")\r\n" }
        let pipeline = try up()
        defer { pipeline.stop() }
        try box.shell("mkdir plugins; cp -r '\(projectRoot)/examples/plugins/power' plugins")
        try box.opp("add", "Wash", "power.price below 0.2")
        try box.opp("config", "set", "power.prices", box.write("prices.csv", "start,price\r\n" + rows.joined()))
        #expect(try eventually("the reading") { try box.retained("power") }.data?["price"] == 0.9)
        try box.settle()
        let window = try box.opp("next", "Wash", "--json").jsonObjects.first
        #expect(try window.map(Interval.init(data:)) == Interval(from: hour + .hours(5), to: hour + .hours(7)))
    }

    @Test func itGetsItsSettingsAndSecretsAndFollowsThem() throws {
        try addTide(
            script: """
                printf '%s|%s|%s' "$OPP_TIDE_KEY" "$*" "$OPP_WEATHER_KEY" > "$OPP_PLUGIN_DATA/seen"
                echo '{"topic":"tide","data":{"height_m":'$OPP_TIDE_STATION'}}'
                exec sleep 1000
                """)
        try box.opp("config", "set", "weather.key", "not-its-own")
        try box.opp("config", "set", "tide.key", input: "hush $HOME\n")
        #expect(box.read("secrets").contains("hush") && !box.read("config").contains("hush"))
        #expect(
            try !box.opp("config", "list").contains("hush") && box.opp("--complete", "config", "set", "tide.s") != "")
        let pipeline = try up()
        defer { pipeline.stop() }
        #expect(try box.status("tide") == nil)
        for station in [1, 2] {
            try box.opp("config", "set", "tide.station", String(station))
            try eventually("station \(station)") { try box.retained("tide")?.data?["height_m"] == station.json }
        }
        #expect(box.read("plugin-data/tide/seen") == "hush $HOME||")
        try box.opp("config", "unset", "tide.station")
        try box.awaitStatus("tide", .idle, saying: "tide.station")
    }

    @Test func statusAndTheDoctorTellWhatIsWrongWithIt() throws {
        try addTide(script: "echo \"$OPP_TIDE_KEY is refused\" >&2; exit 3")
        try box.opp("config", "set", "tide.key", "hush")
        try box.opp("config", "set", "tide.station", "1")
        #expect(try box.opp("status", "--json").jsonObjects.first { $0["name"] == "tide" }?["state"] == "stopped")
        let pipeline = try up()
        defer { pipeline.stop() }
        try box.awaitStatus("tide", .failing, saying: "ended with status 3: … is refused")
        #expect(pipeline.errors.contains("tide: … is refused") && !pipeline.errors.contains("hush"))
        #expect(try finding("tide")?["ok"] == false)
        try box.shell("chmod -x plugins/tide/sensor-tide")
        #expect(try finding("tide")?.json.description.contains("chmod +x") == true)
        try box.write("plugins/tide/sensor-tide", "#!/bin/sh\r\necho\r\n")
        try box.shell("chmod +x plugins/tide/sensor-tide")
        try box.awaitStatus("tide", .failing, saying: "must not end as on Windows")
        try addTide(script: #"echo '{"topic":"tide","data":{}}'"#)
        try box.awaitStatus("tide", .ok)

        try box.shell("rm -r plugins/tide")
        try box.awaitStatus("tide", .idle, saying: "removed")
        for key in ["tide.key", "tide.station"] { try box.opp("config", "unset", key) }
        #expect(try finding("settings")?["ok"] == true)
    }

    @Test func addingAnOppWarnsOfWhatTheManifestRulesOut() throws {
        try addTide()
        let added = try box.opp(
            "add", "A", #"tide.hieght_m above 1 and tide.height_m is "high" and tide.other is 1"#, "--json")
        #expect(
            added.jsonObjects[0]["warnings"] == [
                #"The plugin "tide" lists no field "hieght_m". Did you mean "height_m"?"#,
                "tide.height_m is of the type number, so that condition will stay unknown.",
            ])
    }

    @Test func aSecretThatIsRefusedIsNotShown() throws {
        try addTide(manifest: #"{"name": "tide", "settings": [{"key": "tide.pin", "type": "number", "secret": true}]}"#)
        let refusal = try box.run("opp", "config", "set", "tide.pin", input: "hush\n").errors
        #expect(refusal == "opp: tide.pin: its value is not of the type number\n")
    }

    @Test(arguments: [
        (#"{"name": "tide",}"#, "plugins/tide/plugin.json: "),
        (#"{"name": "tide", "settings": [{"key": "tide.a", "secert": true}]}"#, "did you mean \"secret\"?"),
        (#"{"name": "ebb"}"#, "its folder must have that name"),
        (
            #"{"name": "tide", "settings": [{"key": "tide.a", "type": "colour"}]}"#,
            "settings[0]: type: \"colour\" is not"
        ),
        (#"{"name": "tide", "settings": [{"key": "tide.a", "type": "number", "default": "x"}]}"#, "is not a number"),
        (#"{"name": "tide", "channels": [{"name": "bell"}]}"#, "channels[0]: a channel needs a \"program\""),
        (#"{"name": "tide", "commands": [{"name": "../x"}]}"#, "commands[0]: \"../x\" is not a name"),
    ])
    func aFaultyManifestIsNamedAndHarmsNothingElse(manifest: String, words: String) throws {
        try addTide(manifest: manifest)
        let list = try box.run("opp", "plugin", "list")
        #expect(list.status == 1 && list.errors.contains(words), "\(list.errors)")
        #expect(try finding("settings")?["ok"] == false)
        try box.opp("add", "A", "at 09:00")
    }

    @Test func aManifestIsReadHoweverItWasSaved() throws {
        let text = "\u{FEFF}{\r\n\"name\": \"tide\", \"about\": \"Ebb och flod på ön\"}\r\n"
        for bytes in [Array(text.utf8), text.utf16.flatMap { [UInt8($0 & 0xFF), UInt8($0 >> 8)] }] {
            try box.write("plugins/tide/plugin.json", bytes: bytes)
            #expect(try box.opp("plugin", "list").contains("Ebb och flod på ön"))
        }
    }

    @Test(arguments: [
        ("number", "1,5", "1.5"), ("bool", "Yes", "true"), ("duration", "2 minutes", "120s"),
        ("distance", "2km", "2000m"),
    ])
    func aValueIsCheckedAndGivenInOneSpelling(type: String, typed: String, given: String) throws {
        try addTide(
            manifest: """
                {"name": "tide", "settings": [{"key": "tide.a", "type": "\(type)"}],
                 "commands": [{"name": "tide", "program": "sensor-tide"}]}
                """, script: "printf %s \"$OPP_TIDE_A\"")
        #expect(try box.run("opp", "config", "set", "tide.a", "nonsense").status == 2)
        try box.opp("config", "set", "tide.a", typed)
        #expect(try box.opp("tide") == given)
    }
}
