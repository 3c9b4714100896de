import Bus
import Daemon
import EventLoop
import Notation
import Sensing
import Settings

let usage = Usage(
    "sensor-weather",
    summary: "Publishes the weather and the forecast for where you are, and for the places that Opps name",
    flags: [
        .bus, .init("--once", "print one reading and stop"),
        .init("--provider NAME", "open-meteo, openweathermap or met-norway (default: the setting weather.provider)"),
        .init("--url BASE", "the provider's base URL (default: the setting weather.url, or its usual one)"),
        .init("--at LAT,LON", "a fixed position, in place of the location topic"),
    ],
    details: """
        The key comes from the setting weather.key, or OPP_WEATHER_KEY.
        Positions are rounded to about 1 km before they are sent.
        """,
    examples: ["sensor-weather --once --at 48.43,-123.37"])

Program.run(usage) { arguments in
    let flags = try WeatherSource.Flags(
        service: arguments.value("--provider", WeatherService.init(typed:)),
        url: arguments.value("--url", Literal.url), position: arguments.value("--at", Literal.coordinate))
    guard arguments.has("--once") else {
        return try SensorRunner.run(name: "weather", bus: arguments.bus, topics: [Topic.location]) {
            WeatherSensor(service: $0, uplink: $1, flags: flags)
        }
    }
    guard let source = try WeatherSource(Config(Paths()), flags: flags, places: []) else {
        throw Fault("the weather provider is set to off")
    }
    guard let position = source.fixedPosition else { throw arguments.wrong("--once needs --at LAT,LON") }
    let loop = try EventLoop()
    let target = WeatherFetch.Target(site: .here, position: position, wantsForecast: true)
    let fetch = WeatherFetch(from: source, for: [target], past: WeatherFetch.usualPast, on: loop) { outcome in
        loop.perform {
            for line in outcome.lines { try Console.print(line) }
            if let failure = outcome.weatherFailure ?? outcome.forecastFailure { throw failure }
            loop.stop()
        }
    }
    fetch.start()
    try withExtendedLifetime(fetch, loop.run)
}
