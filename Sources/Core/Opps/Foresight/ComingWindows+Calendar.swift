import Bus
import Text

extension ComingWindows {
    /// An iCalendar file of the windows that have edges.
    package static func calendar(of allComing: [ComingWindows], at now: Instant, credit: String?) -> String {
        let events = allComing.flatMap { coming in
            coming.windows.filter { !coming.isEndless($0) }.map { window in
                let notes = [
                    coming.opp.when, window.provisoWords,
                    coming.opp.usesWeather || coming.opp.condition.leaves.contains(where: \.kind.followsArea)
                        ? credit : nil,
                ]
                // An open window's start is only the present time, so its end names it.
                let edge = window.span.from == now ? window.span.to : window.span.from
                return FreeEvent(
                    id: "\(edge.compact)-\(coming.opp.name.fingerprint)", stamp: now, span: window.span,
                    title: coming.opp.name, notes: notes.compactMap(\.self))
            }
        }
        return FreeEvent.calendar(of: events, named: "Opportunity")
    }
}
