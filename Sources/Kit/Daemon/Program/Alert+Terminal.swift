import Bus
import Text
import Zones

extension Alert {
    /// The alert for a terminal: its time and title, and its body beneath.
    package func display(at time: Instant, in zone: Zone) -> String {
        let details = wording.body.lines.map { Style.plain($0) } + [Style.dim(credit ?? "")]
        return "\(Style.dim(zone.dateAndTime(time)))  \(Style.bold(wording.title))\n"
            + details.filter { !$0.isEmpty }.map { "    \($0)\n" }.joined()
    }
}
