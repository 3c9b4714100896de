import Bus
import Notation
import Settings

extension Setting<String> {
    static let eventsKey = Self(declared: "events.key") { $0 }
    static let eventsURL = Self(declared: "events.url", read: Literal.url)
    static let feed = Self(declared: "events.feed.NAME") {
        try Literal.url($0.replacing("webcal://", with: "https://"))
    }
}

extension Setting<Distance> {
    static let eventsRadius = Self(declared: "events.radius", read: Literal.distance)
}
