import Bus
import Daemon
import Settings

/// The part of a sensor that is its own. `SensorRunner` does the rest.
package protocol Sensor: AnyObject {
    /// Called at the start, and whenever the settings or the user's places change. What it throws becomes the
    /// sensor's status, and the process stays up to be given better settings.
    func configure(_ config: Config, places: Places) throws
    /// A line on one of the topics that it asked for. Retained ones come before the first `configure`.
    func receive(_ line: Line)
    /// Time has passed unwatched, or the uplink has changed, so it is time for a new reading.
    func refresh()

    /// What is wanted of it has changed. A retained demand comes before the first `configure`.
    func follow(_ need: SensorDemand)

    /// Someone wants to look at its readings. It takes one if it rests and has no recent one, and says if it did.
    /// `topics` are those of a plugin that are wanted.
    func freshen(_ topics: [String], then done: @escaping (_ fetched: Bool) -> Void)
    /// Everything that happens on its link, before the runner acts on it.
    func observe(_ event: LinkEvent)

    var usesNetwork: Bool { get }
}

extension Sensor {
    package func observe(_ event: LinkEvent) {}
}
