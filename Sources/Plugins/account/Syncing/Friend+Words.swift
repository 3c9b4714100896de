import Bus
import Sharing
import Text

extension Share {
    package var words: String {
        let parts =
            [
                [.exact: tr("exact location"), .coarse: tr("rough location")][location],
                calendar ? tr("free or busy") : nil,
            ] + opps.map { "\"\($0.name)\"" }
        let shown = parts.compactMap { $0 }
        return shown.isEmpty ? tr("nothing") : shown.joined(separator: ", ")
    }
}

extension Presence {
    package func words(at now: Instant) -> String {
        let availability = calendar.flatMap { calendar -> String? in
            guard calendar.span.contains(now) else { return nil }
            return calendar.busy.contains { $0.contains(now) } ? tr("busy") : tr("free")
        }
        let parts =
            [location.map { tr("at \($0.position)") }, availability].compactMap { $0 }
            + (opps ?? []).map(\.words)
        return parts.isEmpty ? tr("nothing") : parts.joined(separator: "; ")
    }
}

extension Presence.SharedOpp {
    fileprivate var words: String {
        let title = "\"\(name)\" (\(when))"
        if isDone { return title + ": " + tr("done") }
        return value == true ? title + ": " + tr("open now") : title
    }
}
