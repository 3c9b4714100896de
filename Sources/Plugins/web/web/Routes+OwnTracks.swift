import Bus
import Client
import Crypto
import HTTPServer
import OwnTracks
import Text
import WebAccess

/// OwnTracks in its HTTP mode.
extension Routes {
    private static let httpMode = 3

    /// A QR code that sets the app up, with a key of its own.
    func setUpTracker() throws -> JSONObject {
        let address = try PublicAddress.required(in: session.config())
        let settings = try JSONObject([
            "_type": "configuration", "mode": Self.httpMode, "url": address.origin + Gate.trackerPath, "auth": true,
            "username": "opportunity", "password": session.addTracker(), "deviceId": "phone", "tid": "op",
            // Without this it takes no regions.
            "cmd": true,
        ])
        let inline = Array(settings.json.description.utf8).base64
        return try code(for: "owntracks:///config?inline=" + inline.replacing("+", with: "%2B"))
    }

    /// OwnTracks sends a message again until it is taken, and holds back all later ones. So one that can never be used is
    /// taken, and the device is marked.
    func takePosition(_ message: [UInt8], from device: Device) throws -> HTTPResponse {
        var problem: String?
        var line: Line?
        do { line = try OwnTracks.line(from: message, of: "phone") } catch { problem = "\(error)" }
        if let line {
            guard let connection = try? session.connect() else {
                return HTTPResponse("Opportunity is not running.", status: 503)
            }
            try connection.publish(line)
            _ = try connection.sync(topics: [Topic.location])
        }
        let places = try Array(session.places())
        try Devices.change(session.paths) { devices in
            devices.update(device.id) { stored in
                stored.regions = places
                stored.problem = problem
            }
        }
        let commands = places == device.regions ? [] : [Self.command(setting: places, inPlaceOf: device.regions)]
        return HTTPResponse(commands.json.description, type: "application/json")
    }

    /// The app merges these with the regions that it has, and removes one whose position is impossible.
    private static func command(setting places: [Place], inPlaceOf old: [Place]) -> JSONObject {
        let names = Set(places.map(\.name))
        let removed = old.filter { !names.contains($0.name) }.map { region(of: $0).setting("lat", to: -1000) }
        let regions = JSONObject(["_type": "waypoints", "waypoints": places.map(region) + removed])
        return JSONObject(["_type": "cmd", "action": "setWaypoints", "waypoints": regions])
    }

    /// A region is known by `rid` on an iPhone and by the time `tst` on Android, so both follow from its name.
    private static func region(of place: Place) -> JSONObject {
        let digest = Crypto.digest(of: Array(place.name.utf8))
        let time = 1_000_000_000 + digest.prefix(3).reduce(0) { $0 << 8 | Int($1) }
        return JSONObject(["_type": "waypoint", "desc": place.name, "rid": place.name.fingerprint, "tst": time])
            + place.centre.data + JSONObject(["rad": Int(place.radius.metres.rounded(.up))])
    }
}
