import Bus
import Settings

/// The plugins that come with Opportunity but run only once they are set up.
package enum BundledPlugin: String, Keyword {
    case places, events, snow, shop, http, mqtt, account, mail, messages

    package var program: String {
        switch self {
        case .places, .events, .snow, .shop, .http: "sensor-" + rawValue
        case .mqtt: "bridge-mqtt"
        case .account, .mail, .messages: rawValue
        }
    }

    /// Ends the program if that is all that it is asked, as its unit does before it starts it.
    package func answerWhetherSetUp(_ arguments: Arguments) throws {
        if arguments.has("--is-set-up") { throw try Exit(isSetUp(in: Config(Paths())) ? .done : .failed) }
    }

    /// The whole of a program that takes no flags of its own.
    package func run(_ summary: String, _ body: (_ bus: String) throws -> Void) -> Never {
        Program.run(Usage(program, summary: summary, flags: [.otherBus, .isSetUp])) { arguments in
            try answerWhetherSetUp(arguments)
            try body(arguments.bus ?? Paths().socket)
        }
    }

    /// The Debian package that has it.
    package var packageName: String {
        switch self {
        case .places, .events, .snow, .shop, .http: "opportunity-sensors"
        case .mqtt, .account, .mail, .messages: "opportunity-" + rawValue
        }
    }

    package var keys: String {
        switch self {
        case .places: "places.url, places.file"
        case .events: "events.key, events.feed.NAME"
        case .snow, .shop: rawValue + ".NAME"
        case .http: "http.NAME.url"
        case .mqtt: Setting.broker.key
        case .account: Setting.accountToken.key
        case .mail: Setting.mailAddress.key
        case .messages: Setting.messages.key
        }
    }

    package func isSetUp(in config: Config) -> Bool {
        switch self {
        case .places: config.given(Setting.overpassURL) ?? config.given(Setting.placesFile) != nil
        case .events: config.given(Setting.eventsKey) != nil || !config.entries(under: "events.feed.").isEmpty
        case .mqtt: config.given(Setting.broker) != nil
        case .account: config.given(Setting.accountToken) != nil
        case .mail: config.given(Setting.mailAddress) != nil
        case .messages: (try? config.value(.messages)) == true
        case .snow, .shop, .http: config.namedSettings.contains { $0.key.hasPrefix(rawValue + ".") }
        }
    }
}
