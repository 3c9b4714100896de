/// One entry of `foreseen` in a plugin's reading: what its fields will be during a stretch of time.
package struct ForeseenPeriod: Sendable, Equatable {
    package let span: Interval
    package let fields: JSONObject

    /// Earliest first. Nil unless the reading has a list of objects by that name, since a plugin may have used the name for
    /// something else. An entry without its `from` and `to` is left out, so that its time is unknown.
    static func all(in data: JSONObject) -> [ForeseenPeriod]? {
        guard let entries = try? data.optional("foreseen", as: [JSONObject].self) else { return nil }
        let periods = entries.compactMap { entry in
            (try? Interval(data: entry)).map { ForeseenPeriod(span: $0, fields: entry) }
        }
        return periods.sorted { $0.span.from < $1.span.from }
    }
}
