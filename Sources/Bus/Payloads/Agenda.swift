/// The data of `calendar/NAME`: the events of one calendar over the span that it covers.
package struct Agenda: Sendable, Equatable, Payload {
    package struct Event: Sendable, Equatable, Payload {
        package static let longestLocation = 200

        package var id: String?
        package var title: String
        package var start: Instant
        package var end: Instant
        package var isAllDay: Bool
        package var isBusy: Bool
        /// Where it is, as the calendar words it.
        package var location: String?
        package var position: Coordinate?

        package init(id: String?, title: String, start: Instant, end: Instant, isAllDay: Bool, isBusy: Bool) {
            self.id = id
            self.title = title
            self.start = start
            self.end = end
            self.isAllDay = isAllDay
            self.isBusy = isBusy
        }

        package init(data: JSONObject) throws {
            id = try data.optionalID("id")
            title = try data.optional("title") ?? ""
            start = try data.instant("start")
            end = try data.instant("end")
            isAllDay = try data.optional("all_day") ?? false
            isBusy = try data.optional("busy") ?? !isAllDay
            // A publisher's own fields by these names must not spoil the calendar.
            location = try? data.optional("location")
            position = data["lat"] == nil ? nil : try? Coordinate(data: data)
            guard start <= end else { throw Fault("\"end\" is before \"start\"") }
        }

        package var span: Interval { Interval(from: start, to: end) }

        package var data: JSONObject {
            JSONObject([
                "id": id, "title": title, "start": start, "end": end, "all_day": isAllDay, "busy": isBusy,
                "location": location, "lat": position?.lat, "lon": position?.lon,
            ])
        }
    }

    package var span: Interval
    package var events: [Event]
    /// The stretches in which there may be an event that could not be read.
    package var unknown: [Interval] = []
    /// Whether the user has marked it, so that its all-day events are holidays.
    package var holdsHolidays = false

    package init(span: Interval, events: [Event]) {
        self.span = span
        self.events = events
    }

    package init(data: JSONObject) throws {
        try self.init(span: Interval(data: data), events: data.required("events"))
        unknown = try data.optional("unknown") ?? []
        holdsHolidays = data["holidays"] == true
    }
    package var data: JSONObject {
        span.data
            + JSONObject([
                "events": events, "unknown": unknown.isEmpty ? nil : unknown, "holidays": holdsHolidays ? true : nil,
            ])
    }
}

/// When someone is busy, and nothing of why.
package struct Availability: Sendable, Equatable, Payload {
    package let span: Interval
    package let busy: [Interval]

    package init(span: Interval, busy: [Interval]) {
        self.span = span
        self.busy = busy
    }
    package init(data: JSONObject) throws { try self.init(span: Interval(data: data), busy: data.required("busy")) }
    package var data: JSONObject { span.data + JSONObject(["busy": busy]) }
}
