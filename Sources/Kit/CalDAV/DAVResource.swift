import HTTP
import Text
import XML

/// One `response` of a multistatus reply.
package struct DAVResource {
    package let url: String
    let element: XMLElement

    var isCalendar: Bool { element.first("resourcetype")?.first("calendar") != nil }

    /// Whether it is a calendar for components such as `VEVENT`. A list of tasks is a calendar too.
    package func holds(_ component: String) -> Bool {
        let kinds = element.all("comp").compactMap { $0.attributes["name"] }
        return isCalendar && (kinds.isEmpty || kinds.contains(component))
    }

    /// A calendar that someone has shared with the user, or one that they have said never makes them busy.
    package var isTransparent: Bool { element.first("schedule-calendar-transp")?.first("transparent") != nil }

    /// Nil if the property is missing or empty.
    package func text(of property: String) -> String? {
        element.first(property).flatMap { $0.text.trimmed.isEmpty ? nil : $0.text }
    }

    func link(_ property: String) -> String? {
        element.first(property)?.first("href").flatMap { $0.text.trimmed.url(relativeTo: url) }
    }
}
