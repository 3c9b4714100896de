import Bus
import CIcal
import Text

/// A parsed iCalendar component. This file and `Recurrence` hold all that touches libical.
struct Component {
    struct Property {
        let value: String
        /// By upper-case name.
        let parameters: [String: String]
    }

    /// Frees the whole tree when the last component of it goes.
    private final class Tree {
        let root: OpaquePointer

        init(_ root: OpaquePointer) { self.root = root }
        deinit { icalcomponent_free(root) }
    }

    private let tree: Tree
    private let handle: OpaquePointer

    /// The VCALENDARs in a text.
    static func calendars(in text: String) -> [Component] {
        guard let root = icalparser_parse_string(text) else { return [] }
        let top = Component(tree: Tree(root), handle: root)
        return icalcomponent_isa(root) == ICAL_VCALENDAR_COMPONENT ? [top] : top.children(ICAL_VCALENDAR_COMPONENT)
    }

    var tasks: [Component] { children(ICAL_VTODO_COMPONENT) }
    var events: [Component] { children(ICAL_VEVENT_COMPONENT) }

    private func children(_ kind: icalcomponent_kind) -> [Component] {
        sequence(state: true) { isFirst in
            defer { isFirst = false }
            return (isFirst ? icalcomponent_get_first_component : icalcomponent_get_next_component)(handle, kind)
        }.map { Component(tree: tree, handle: $0) }
    }

    /// By upper-case name. What libical could not read is under `X-LIC-ERROR`.
    var properties: [String: [Property]] {
        var result: [String: [Property]] = [:]
        var next = icalcomponent_get_first_property(handle, ICAL_ANY_PROPERTY)
        while let property = next {
            let name = Self.take(icalproperty_get_property_name_r(property)).uppercased()
            result[name, default: []].append(
                Property(value: Self.value(of: property), parameters: Self.parameters(of: property)))
            next = icalcomponent_get_next_property(handle, ICAL_ANY_PROPERTY)
        }
        return result
    }

    /// The zones that this calendar defines, each as its offset from UTC at a local clock time.
    var zones: [String: (Int) -> Int] {
        var result: [String: (Int) -> Int] = [:]
        for definition in children(ICAL_VTIMEZONE_COMPONENT) {
            let rules = definition.children(ICAL_ANY_COMPONENT).map(\.properties)
            // Yearly is all that a zone needs, and libical would expand any other rule for centuries.
            let isSound = rules.allSatisfy { $0["RRULE", default: []].allSatisfy { $0.value.contains("FREQ=YEARLY") } }
            guard isSound, !rules.isEmpty, let name = definition.properties["TZID"]?.first?.value,
                let zone = icalcomponent_get_timezone(handle, name)
            else { continue }
            result[name] = { [tree] clock in
                var time = icaltimetype(clock: clock, isDate: false)
                return withExtendedLifetime(tree) { Int(icaltimezone_get_utc_offset(zone, &time, nil)) }
            }
        }
        return result
    }

    private static func value(of property: OpaquePointer) -> String {
        guard let value = icalproperty_get_value(property) else { return "" }
        guard icalvalue_isa(value) == ICAL_TEXT_VALUE else { return take(icalvalue_as_ical_string_r(value)) }
        return icalvalue_get_text(value).map { String(cString: $0) } ?? ""
    }

    private static func parameters(of property: OpaquePointer) -> [String: String] {
        var result: [String: String] = [:]
        var next = icalproperty_get_first_parameter(property, ICAL_ANY_PARAMETER)
        while let parameter = next {
            let parts = take(icalparameter_as_ical_string_r(parameter)).split(separator: "=", maxSplits: 1)
            if parts.count == 2 { result[parts[0].uppercased()] = parts[1].filter { $0 != "\"" } }
            next = icalproperty_get_next_parameter(property, ICAL_ANY_PARAMETER)
        }
        return result
    }

    private static func take(_ text: UnsafeMutablePointer<CChar>?) -> String {
        defer { icalmemory_free_buffer(text) }
        return text.map { String(cString: $0) } ?? ""
    }
}

extension icaltimetype {
    /// A floating time, from a clock that counts seconds from 1970.
    init(clock: Int, isDate: Bool) {
        let day = Day(containing: clock)
        let date = day.date
        let seconds = Int32(clock - day.startSeconds)
        self.init(
            year: Int32(date.year), month: Int32(date.month), day: Int32(date.day), hour: seconds / 3600,
            minute: seconds / 60 % 60, second: seconds % 60, is_date: isDate ? 1 : 0, is_daylight: 0, zone: nil)
    }

    var clock: Int {
        Day(year: Int(year), month: Int(month), day: Int(day)).startSeconds + Int(hour * 3600 + minute * 60 + second)
    }
}
