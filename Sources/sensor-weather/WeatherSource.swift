import Bus
import Settings

/// Where the weather comes from: the settings, with the flags over them.
struct WeatherSource: Equatable {
    struct Flags {
        var service: WeatherService?
        var url: String?
        var position: Coordinate?
    }

    let provider: any Provider
    let url: String
    let key: String?
    /// The user's mail address or site, for a provider that asks for one.
    let contact: String?
    let cacheFolder: String
    let fixedPosition: Coordinate?
    let interval: Span
    let timeout: Span

    /// Nil if the weather is switched off.
    init?(_ config: Config, flags: Flags, places: Places) throws {
        guard let provider = try (flags.service ?? config.value(.weatherProvider)).provider else { return nil }
        self.provider = provider
        url = try flags.url ?? config.optional(.weatherURL) ?? provider.usualURL
        // Open-Meteo's paid plan has an address of its own. Its free one must not get a key that is left from another provider.
        key = try provider.needsKey || url != provider.usualURL ? config.optional(.weatherKey) : nil
        contact = try provider.isSharedService ? config.optional(.weatherContact) : nil
        cacheFolder = Paths().folder(of: "weather")
        fixedPosition = try flags.position ?? config.optional(.weatherPlace)?.position(among: places)
        interval = try config.value(.weatherInterval)
        timeout = try config.value(.httpTimeout)
    }

    /// What keeps it from being asked at all.
    var missingSetup: String? {
        if provider.isSharedService, contact == nil {
            return
                "\(provider.name) asks who to contact: run \"opp config set weather.contact ADDRESS\" with your mail address or site"
        }
        return provider.needsKey && key == nil
            ? "\(provider.name) needs a key: run \"opp config set weather.key\", or set OPP_WEATHER_KEY" : nil
    }

    /// Puts whatever is wrong with a reply down to the provider.
    func understanding<Value>(_ what: String, _ read: () throws -> Value) throws -> Value {
        do { return try read() } catch { throw Fault("\(provider.name) sent a garbled \(what): \(error)") }
    }

    static func == (left: Self, right: Self) -> Bool {
        (left.provider.name, left.url, left.key, left.fixedPosition, left.interval, left.timeout)
            == (right.provider.name, right.url, right.key, right.fixedPosition, right.interval, right.timeout)
            && left.contact == right.contact
    }
}
