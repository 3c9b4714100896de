import Bus

extension Engine {
    /// The plan as an iCalendar file. It has the same bytes for as long as the slots stay the same, and tells of no WHEN,
    /// note or place, since it may be published.
    package var planCalendar: String {
        let events = slots.map { slot in
            FreeEvent(id: slot.id, stamp: slot.laidAt, span: slot.span, title: slot.name, notes: [])
        }
        return FreeEvent.calendar(of: events, named: "Opportunity plan")
    }
}
