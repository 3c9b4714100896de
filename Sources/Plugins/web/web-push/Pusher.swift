import Bus
import Daemon
import EventLoop
import HTTP
import Settings
import Text
import WebAccess

/// The channel `push`. It sends each alert to every device that has asked for them, and says how those stand.
final class Pusher {
    private static let topic = "do/web/push"
    /// The notifier waits 30 s for the reply.
    private static let longestTimeout = Span.seconds(25)

    private let service: Service
    private let client: HTTPClient
    /// The latest alerts and the devices that have had them. A retry for one device's sake must not buzz the others.
    private var delivered: [[String]] = []
    /// Why the last push to a device failed, by its id.
    private var faults: [String: String] = [:]

    init(bus: String) throws {
        service = try Service(name: "web", bus: bus, topics: [Self.topic])
        client = HTTPClient(on: service.loop)
    }

    func run() throws {
        let files = service.paths.settingsFiles + [Devices.path(in: service.paths)]
        let watch = try PathWatch(files, on: service.loop) { [unowned self] in reportStatus() }
        reportStatus()
        try withExtendedLifetime(watch) {
            try service.run { [unowned self] event in
                guard case .line(let line) = event, line.topic == Self.topic, let id = line.id else { return }
                do { try push(Alert(data: line.data ?? [:]), replyingTo: id) } catch {
                    service.link.publish(Reply(refusing: error).line(to: id))
                }
            }
        }
    }

    private func push(_ alert: Alert, replyingTo id: String) throws {
        let config = try Config(service.paths)
        let address = try PublicAddress.required(in: config)
        let identity = try PushIdentity(service.paths)
        let message = try PushMessage(alert, snooze: config.value(.snooze))
        let timeout = try min(config.value(.httpTimeout), Self.longestTimeout)
        let devices = try Devices(service.paths).all.filter {
            $0.takesPushes && !delivered.contains([alert.id, $0.id])
        }
        var awaited = devices.count
        func finish(_ device: Device, _ result: Result<Response, Fault>) {
            note(result, of: alert, to: device)
            awaited -= 1
            if awaited == 0 { reply(to: id, about: alert, triedOn: devices) }
        }
        if devices.isEmpty { reply(to: id, about: alert, triedOn: []) }
        for device in devices {
            guard let subscription = device.subscription else { continue }
            let authorization = identity.authorization(
                for: subscription.endpoint, from: address, at: Timestamp.now.instant)
            do {
                let request = try message.request(to: subscription, authorization: authorization, timeout: timeout)
                client.send(request) { finish(device, $0) }
            } catch {
                finish(device, .failure(Fault("\(error)")))
            }
        }
    }

    /// An endpoint is as secret as a key, so only its host is ever named.
    private func note(_ result: Result<Response, Fault>, of alert: Alert, to device: Device) {
        faults[device.id] = nil
        switch result {
        case .success(let response) where response.isSuccess:
            delivered = delivered.suffix(999) + [[alert.id, device.id]]
        case .success(let response) where [404, 410].contains(response.status):
            do { try markExpired(device) } catch { faults[device.id] = "\(error)" }
        case .success(let response):
            faults[device.id] = "\(response.url.urlHost) answered HTTP \(response.status)"
        case .failure(let fault):
            faults[device.id] = "\(fault)"
        }
    }

    private func markExpired(_ device: Device) throws {
        try Devices.change(service.paths) { devices in
            devices.update(device.id) { present in
                if present.subscription == device.subscription { present.expiredAt = Timestamp.now.instant }
            }
        }
    }

    /// A refusal makes the notifier keep the alert and try again.
    private func reply(to id: String, about alert: Alert, triedOn devices: [Device]) {
        var problems = devices.compactMap { device in faults[device.id].map { "\(device.name): \($0)" } }
        if problems.isEmpty, !delivered.contains(where: { $0[0] == alert.id }) {
            problems = ["no paired device takes alerts"]
        }
        reportStatus()
        service.link.publish(Reply(error: problems.isEmpty ? nil : problems.joined(separator: "; ")).line(to: id))
    }

    private func reportStatus() {
        do {
            let address = try PublicAddress.required(in: Config(service.paths))
            let devices = try Devices(service.paths).all
            let problems = devices.compactMap { device -> String? in
                if device.expiredAt != nil {
                    return "the subscription of \(device.name) has expired, so open the app on it again"
                }
                let fault = device.takesPushes ? faults[device.id] : device.problem
                return fault.map { "\(device.name): \($0)" }
            }
            guard problems.isEmpty else { return service.report(Status(.failing, problems.joined(separator: "; "))) }
            let names = devices.filter(\.takesPushes).map(\.name).joined(separator: ", ")
            service.report(Status(.ok, names.isEmpty ? address.origin : "\(address.origin), pushing to \(names)"))
        } catch {
            service.report(Status(.failing, "\(error)"))
        }
    }
}
