import Bus
import TestSupport
import Testing

private let hour = Instant(seconds: Timestamp.now.instant.seconds / 3600 * 3600)

extension WebServer.Request {
    fileprivate func values(of name: String) -> [String] {
        let pair = target.split { "?&".contains($0) }.first { $0.hasPrefix(name + "=") } ?? ""
        return pair.dropFirst(name.count + 1).replacing("%2C", with: ",").split(separator: ",").map(String.init)
    }
}

struct WeatherAnywhereTests {
    let box: Sandbox

    init() throws { box = try Sandbox() }

    /// Each place is as many degrees warm as it lies north.
    @Sendable private static func openMeteo(_ request: WebServer.Request) -> WebServer.Reply {
        let times = (0..<3).map { (hour + .hours($0)).seconds }
        let places = request.values(of: "latitude").map {
            #"{"current":{"temperature_2m":\#($0)},"hourly":{"time":\#(times),"temperature_2m":[\#($0),null,1]}}"#
        }
        return .init(places.count == 1 ? places[0] : "[\(places.joined(separator: ","))]")
    }

    private static let metNorway = """
        {"properties":{"timeseries":[
        {"time":"\(hour)","data":{"instant":{"details":{"air_temperature":3.5,"wind_speed_of_gust":null}},
         "next_1_hours":{"summary":{"symbol_code":"lightssnowshowersandthunder_day"},"details":{"precipitation_amount":0.4}}}},
        {"time":"\(hour + .hours(1))","data":{"instant":{"details":{"air_temperature":4}},
         "next_6_hours":{"summary":{"symbol_code":"rain"},"details":{"precipitation_amount":6}}}},
        {"time":"\(hour + .hours(7))","data":{"instant":{"details":{"air_temperature":2}}}}]}}
        """

    private func once(_ provider: String, _ server: WebServer, at position: String = "59.912345,10.751234") throws
        -> Child
    {
        try box.run("sensor-weather", "--once", "--provider", provider, "--url", server.url, "--at", position)
    }

    @Test func tenPlacesAreOneRequestAndOnlyThoseThatAnOppNamesAreAskedFor() throws {
        let server = try WebServer(Self.openMeteo)
        let places = (1...11).map { "place P\($0) = \($0), 100\n" }
        let opps = (1...10).map { "O\($0): temperature above 9.5 at P\($0)\n" }
        try box.opp("import", box.write("all.opps", (places + opps).joined()))
        let notifier = try box.startCore().notifier
        try eventually("the demand") { try box.retained("demand/weather")?.data }
        try box.startOnBus("sensor-weather", "--url", server.url)
        #expect(try eventually("the alert") { notifier.alerts.first }.title == "O10")
        try box.awaitStatus("weather", .ok)
        #expect(server.requests.map { Set($0.values(of: "latitude")) } == [Set((1...10).map(String.init))])
        #expect(try box.retained("weather-at/p3")?.data?["temperature_c"] == 3)
        #expect(try box.retained("forecast-at/p3")?.data != nil)
    }

    @Test(arguments: [("52.5,13.4", 4), ("-33.9,151.2", 1)])
    func quartersCountOnlyWhereTheyAreReal(position: String, count: Int) throws {
        let hours = #""time":[\#(hour.seconds),\#(hour.seconds + 3600)],"precipitation":[0,1]"#
        let quarters = #""time":\#((1...4).map { hour.seconds + 900 * $0 }),"precipitation":[0,0,0,1]"#
        let server = try WebServer { _ in
            .init(#"{"current":{"temperature_2m":5},"hourly":{\#(hours)},"minutely_15":{\#(quarters)}}"#)
        }
        let periods = try Forecast(data: once("open-meteo", server, at: position).lines.last?.data ?? [:]).periods
        #expect(periods.map(\.weather.precipitation) == [.dry, .dry, .dry, .rain].suffix(count))
        #expect(server.requests.first?.target.contains("minutely_15") == (count == 4))
    }

    @Test func metNorwayIsNotAskedWithoutAContact() throws {
        let server = try WebServer { _ in .init(Self.metNorway) }
        #expect(try once("met-norway", server).errors.contains("weather.contact"))
        #expect(server.requests.isEmpty)
    }

    @Test func metNorwayIsReadAndNotAskedAgainBeforeItsReplyExpires() throws {
        try box.opp("config", "set", "weather.contact", "me@example.org")
        let server = try WebServer { _ in .init(Self.metNorway, headers: ["Expires": "Fri, 01 Jan 2100 00:00:00 GMT"]) }
        let lines = try once("met-norway", server).lines
        let periods = try Forecast(data: lines.last?.data ?? [:]).periods
        #expect(periods.map(\.weather.precipitation) == [.snow, .rain, nil])
        #expect(periods.map(\.weather.precipitationMillimetres) == [0.4, 6, nil])
        #expect(try Weather(data: lines.first?.data ?? [:]).credit?.contains("MET Norway") == true)
        #expect(try once("met-norway", server).lines.last?.data == lines.last?.data)
        #expect(server.requests.map(\.target) == ["/weatherapi/locationforecast/2.0/complete?lat=59.91&lon=10.75"])
        #expect(server.requests.first?.headers["user-agent"]?.contains("me@example.org") == true)
    }

    @Test func metNorwayIsToldWhatVersionIsHeld() throws {
        try box.opp("config", "set", "weather.contact", "me@example.org")
        let stamp = "Mon, 01 Jan 2024 00:00:00 GMT"
        let server = try WebServer {
            $0.headers["if-modified-since"] == stamp
                ? .init("", status: 304) : .init(Self.metNorway, headers: ["Expires": stamp, "Last-Modified": stamp])
        }
        let first = try once("met-norway", server).lines
        #expect(try once("met-norway", server).lines.last?.data == first.last?.data)
        #expect(server.requests.map { $0.headers["if-modified-since"] } == [nil, stamp])
    }

    @Test(arguments: [
        (WebServer.Reply(""), "garbled"), (WebServer.Reply(#"{"properties":{"timeseries":[]}}"#), "no values"),
        (WebServer.Reply("", status: 429), "rate limit"), (WebServer.Reply("", status: 500), "HTTP 500"),
    ])
    func aFailureOfMETNorwayShowsAndGivesNoReading(reply: WebServer.Reply, cause: String) throws {
        try box.opp("config", "set", "weather.contact", "me@example.org")
        let server = try WebServer { _ in reply }
        try box.startHub()
        try box.startOnBus("sensor-weather", "--provider", "met-norway", "--url", server.url, "--at", "1,2")
        try box.awaitStatus("weather", .failing, saying: cause)
        #expect(try box.retained("weather") == nil)
    }

    @Test func aFieldThatTheProviderLacksIsToldWithOneThatHasIt() throws {
        try box.opp("config", "set", "weather.provider", "openweathermap")
        for said in try [box.opp("add", "Hat", "uv above 6"), box.opp("why", "Hat")] {
            #expect(said.contains("OpenWeatherMap") && said.contains("Open-Meteo"), "\(said)")
        }
    }
}
