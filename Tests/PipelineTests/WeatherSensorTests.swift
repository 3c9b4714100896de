import Bus
import TestSupport
import Testing

struct WeatherSensorTests {
    let box: Sandbox

    init() throws {
        box = try Sandbox()
        box.environment["OPP_WEATHER_KEY"] = "hush-hush"
        box.environment["OPP_HTTP_TIMEOUT"] = "3s"
    }

    private func once(_ provider: String, _ server: WebServer) throws -> Child {
        try box.run(
            "sensor-weather", "--once", "--provider", provider, "--url", server.url, "--at", "-33.8688,151.2093")
    }

    @Test(arguments: [
        (800, "clear", "none"), (803, "cloudy", "none"), (741, "fog", "none"), (301, "cloudy", "rain"),
        (601, "cloudy", "snow"),
        (616, "cloudy", "sleet"), (211, "cloudy", "rain"),
    ])
    func openWeatherMapsConditionsAreRead(id: Int, sky: String, precipitation: String) throws {
        let server = try WebServer(WeatherReplies.openWeatherMap(id: id, temperature: 283.15))
        let lines = try once("openweathermap", server).lines
        #expect(lines.map(\.topic) == ["weather", "forecast"])
        let weather = try Weather(data: lines.first?.data ?? [:])
        #expect((weather.sky?.rawValue, weather.precipitation?.rawValue, weather.celsius) == (sky, precipitation, 10))
        #expect(server.requests.first?.target == "/data/2.5/weather?lat=-33.87&lon=151.21&units=metric&appid=hush-hush")
    }

    @Test func openMeteosUnitsNullsAndHoursAreRead() throws {
        let server = try WebServer { _ in .init(WeatherReplies.openMeteo) }
        let lines = try once("open-meteo", server).lines
        let weather = try Weather(data: lines.first?.data ?? [:])
        #expect((weather.windMetresPerSecond, weather.humidityPercent, weather.sky) == (5, nil, .clear))
        #expect(
            try Forecast(data: lines.last?.data ?? [:]).periods.map(\.weather.precipitation) == [.dry, .rain, .rain])
        #expect(server.requests.map { $0.target.contains("apikey=hush-hush") } == [true])
    }

    @Test func anOldObservationIsOldAndMeasuredRainIsRain() throws {
        let observed = Timestamp.now.instant - .hours(5)
        let server = try WebServer { _ in
            .init(#"{"dt":\#(observed.seconds),"weather":[{"id":804}],"main":{"temp":5},"rain":{"1h":0.4}}"#)
        }
        let line = try #require(try once("openweathermap", server).lines.first)
        #expect(line.at?.instant == observed)
        #expect(line.data?["precipitation"] == "rain")
        try box.startHub()
        try box.startOnBus("sensor-weather", "--provider", "openweathermap", "--url", server.url, "--at", "1,2")
        try box.awaitStatus("weather", .failing, saying: "5 h old")
    }

    @Test func aDryHourIsNotDescribedAsRain() throws {
        let hours = #""time":[1803888000,1803891600],"weather_code":[61,3],"precipitation":[1,0]"#
        let server = try WebServer { _ in .init(#"{"current":{"temperature_2m":5},"hourly":{\#(hours)}}"#) }
        let first = try Forecast(data: once("open-meteo", server).lines.last?.data ?? [:]).periods[0].weather
        #expect(first.precipitation == .dry && first.description == "overcast")
    }

    @Test(arguments: [
        (
            WebServer.Reply(#"{"cod":401,"message":"Invalid API key hush-hush"}"#, status: 401),
            "Invalid API key", 600
        ),
        (
            WebServer.Reply(#"{"message":"hush-hush is blocked"}"#, status: 429, headers: ["Retry-After": "4000"]),
            "rate limit", 4000
        ),
        (WebServer.Reply.never, "timed out", 30), (WebServer.Reply("<html>"), "garbled", 30),
        (WebServer.Reply(#"{"main":{"temp":"warm"}}"#), "garbled", 30),
        (WebServer.Reply(#"{"main":{}}"#), "garbled", 30),
    ])
    func aFailureIsNamedAndBackedOffAndGivesNoReading(reply: WebServer.Reply, cause: String, wait: Int) throws {
        let server = try WebServer { _ in reply }
        let start = Timestamp.now.instant
        try box.startHub()
        let sensor = try box.startOnBus(
            "sensor-weather", "--provider", "openweathermap", "--url", server.url, "--at", "1,2")
        let status = try box.awaitStatus("weather", .failing, saying: cause)
        #expect(try #require(status.retryAt) >= start + .seconds(wait))
        #expect(try box.retained("weather") == nil)
        #expect(server.requests.count == 1)
        let single = try once("openweathermap", server)
        #expect((single.status, single.output, single.errors.contains(cause)) == (1, "", true))
        #expect(!"\(status) \(sensor.errors) \(single.errors)".contains("hush"))
    }

    @Test(arguments: [true, false])
    func aMissingPositionIsLoggedOnlyOnceThePlacesAreKnown(hasHome: Bool) throws {
        let server = try WebServer { _ in .init(WeatherReplies.openMeteo) }
        try box.startHub()
        let sensor = try box.startOnBus("sensor-weather", "--url", server.url)
        try box.awaitStatus("weather", .idle, saying: "no position")
        if hasHome { try box.opp("place", "add", "home", "10,10") }
        try box.opp("add", "Run", "dry")
        try box.startOnBus("evaluator")
        if hasHome {
            try box.awaitStatus("weather", .ok, saying: "Open-Meteo.com")
            #expect(!sensor.errors.contains("no position"))
        } else {
            try eventually("the log") { sensor.errors.contains("no position") }
        }
    }

    @Test func itIdlesUntilItHasAPositionAndThenFollowsIt() throws {
        let server = try WebServer { _ in .init(WeatherReplies.openMeteo) }
        try box.startHub()
        try box.startOnBus("sensor-weather", "--url", server.url)
        try box.awaitStatus("weather", .idle, saying: "no position")
        try box.publish("location", ["lat": 10, "lon": 10])
        try box.awaitStatus("weather", .ok, saying: "Open-Meteo.com")
        try box.publish("location", ["lat": 10.001, "lon": 10])
        try box.publish("location", ["lat": 20, "lon": 10])
        try eventually("a second fetch") { server.requests.count == 2 }
        #expect(server.requests.last?.target.contains("latitude=20&") == true)
    }
}
