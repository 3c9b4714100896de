import Bus
import Client

/// Answers the web app's Events tab.
enum Tab {
    static func answer(_ action: String, _ form: JSONObject) throws -> JSONObject {
        let session = try Session(bus: form.optional("bus"))
        switch action {
        case "search":
            guard try session.hasSourceOfEvents() else { return JSONObject(["is_set_up": false]) }
            let (listings, problems) = try session.listings(
                matching: form.required("words"), days: form.required("days"))
            return JSONObject(["is_set_up": true, "events": listings.map(\.data), "problems": problems])
        case "watch":
            _ = try session.watchEvents(matching: form.required("words"))
        case "choose":
            _ = try session.choose(event: form.required("id"), titled: form.required("title"), lead: .hours(1))
        default:
            throw action.json.isNot("an action")
        }
        return [:]
    }
}
