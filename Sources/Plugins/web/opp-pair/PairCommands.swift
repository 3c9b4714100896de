import Bus
import Client
import Commands
import Daemon
import QRCode
import Settings
import Text
import WebAccess

extension Subcommand {
    static let pair = Subcommand(
        Usage(
            "opp pair", summary: tr("Show a QR code that lets a phone into the app"), flags: .usual,
            details: tr(
                "The link works once, for five minutes. It needs the setting web.url. \"opp pair list\" shows what is paired, and \"opp pair rm\" shuts a device out."
            ))
    ) { arguments in
        let session = Session(arguments)
        let address = try PublicAddress.required(in: session.config())
        let url = try Devices.change(session.paths) { try $0.invite(to: address, at: session.now) }
        guard !session.wantsJSON else {
            return try session.report("", JSONObject(["url": url, "until": session.now + Devices.invitationLife]))
        }
        try Console.write(QRCode(url).terminalText)
        try Console.print(tr("Scan this with your phone's camera. The link works once, for five minutes."))
        try Console.write(url + "\n")
        let isServed =
            try WebAddress(session.paths).runningPort != nil
            || SystemdUnits(for: session)?.succeeds("start", "opportunity-web.socket") == true
        if !isServed { Console.log(tr("The app is not being served. Start it with \"opp web --no-open\".")) }
    }

    static let list = Subcommand(Usage("opp pair list", summary: tr("List the paired devices"), flags: .usual)) {
        arguments in
        let session = Session(arguments)
        var table = Table(tr("NAME"), tr("PAIRED"), "")
        for device in try Devices(session.paths).all {
            let paired = session.settings.zone.dateAndTime(device.pairedAt)
            table.add([.init(device.name), .init(paired), .init(device.standing)], device.summary)
        }
        try table.print(in: session, ifEmpty: tr("No device is paired."))
    }

    static let remove = Subcommand(
        Usage(
            "opp pair rm", operands: "NAME...", summary: tr("Shut a device out, and end its alerts"), flags: .usual,
            details: tr("NAME may be any part of the name that is unique."))
    ) { arguments in
        let session = Session(arguments)
        let name = arguments.phrase
        let all = try Devices(session.paths).all
        let exact = all.first { $0.id == name || $0.name.folded == name.folded }
        guard let device = try exact ?? name.uniqueMatch(among: all, by: \.name) else {
            throw Fault(tr("no paired device is called \"\(name)\"\(name.hint(among: all.map(\.name)))"))
        }
        try session.remove(device: device.id)
        try session.report(tr("\"\(device.name)\" is shut out."), device.summary + JSONObject(["removed": true]))
    }
}
