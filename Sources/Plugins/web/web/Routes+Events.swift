import Bus
import Client
import Daemon

extension Routes {
    func events(_ form: JSONObject) throws -> JSONObject {
        guard try BundledPlugin.events.isSetUp(in: session.config()) else { return JSONObject(["is_set_up": false]) }
        let (listings, problems) = try session.listings(matching: form.required("words"), days: form.required("days"))
        return JSONObject(["is_set_up": true, "events": listings.map(\.data), "problems": problems])
    }

    func addEventOpp(_ form: JSONObject) throws {
        if let words = try form.optional("words", as: String.self) {
            _ = try session.watchEvents(matching: words)
        } else {
            _ = try session.choose(event: form.required("id"), titled: form.required("title"), lead: .hours(1))
        }
    }
}
