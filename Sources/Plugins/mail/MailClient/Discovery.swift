import Bus
internal import CResolver
import HTTP
import Settings
import Text
import XML

/// The servers of a mail address, as its domain or Thunderbird's database tells them. Only the domain is sent anywhere.
package struct Discovery {
    package let incoming: MailServer
    package let outgoing: MailServer
    /// Who said so.
    package let source: String
    /// What the provider says must be done before its servers let anyone in.
    package private(set) var hint: String?

    package static func find(_ address: String, config: Config) throws -> Discovery {
        let domain = String(address.split(separator: "@").last ?? "").lowercased()
        let base = try config.optional(.autoconfig)
        let dns = try config.optional(.mailDNS)
        let timeout = try min(config.value(.httpTimeout), .seconds(8))
        func ask(_ url: String) -> Discovery? {
            guard let response = try? HTTPClient.fetch(Request(url, timeout: timeout, limit: 1 << 18)),
                response.isSuccess
            else { return nil }
            return Discovery(autoconfig: response.body, address: address, source: url.urlHost)
        }
        func database(_ domain: String) -> String {
            "\(base ?? "https://autoconfig.thunderbird.net/v1.1")/\(domain.percentEncoded)"
        }
        let own =
            base == nil
            ? [
                "https://autoconfig.\(domain)/mail/config-v1.1.xml",
                "https://\(domain)/.well-known/autoconfig/mail/config-v1.1.xml",
            ] : []
        for url in own + [database(domain)] { if let found = ask(url) { return found } }
        func service(_ names: KeyValuePairs<String, String>) -> MailServer? {
            for (name, scheme) in names {
                guard let record = records("_\(name)._tcp.\(domain)", isService: true, dns).first, record.port > 0
                else { continue }
                if let server = try? MailServer(
                    "\(scheme)://\(record.target):\(record.port)", isOutgoing: scheme.hasPrefix("smtp"))
                {
                    return server
                }
            }
            return nil
        }
        if let incoming = service(["imaps": "imaps", "imap": "imap", "pop3s": "pop3s", "pop3": "pop3"]),
            let outgoing = service(["submissions": "smtps", "submission": "smtp"])
        {
            return Discovery(incoming: incoming, outgoing: outgoing, source: "DNS")
        }
        // A domain whose mail is hosted is known by its host's.
        let labels = records(domain, isService: false, dns).first?.target.split(separator: ".") ?? []
        // Thunderbird's database does not know Microsoft's newer names.
        if labels.suffix(2) == ["mx", "microsoft"], let found = ask(database("office365.com")) { return found }
        for count in Set([labels.count - 1, 2]).sorted(by: >) where count >= 2 && count < labels.count {
            if let found = ask(database(labels.suffix(count).joined(separator: "."))) { return found }
        }
        throw Fault(tr("the servers of \(domain) could not be found; give them yourself"))
    }

    package init(incoming: MailServer, outgoing: MailServer, source: String) {
        self.incoming = incoming
        self.outgoing = outgoing
        self.source = source
    }

    /// IMAP comes before POP3, and a server without TLS is passed over.
    private init?(autoconfig bytes: [UInt8], address: String, source: String) {
        let parts = address.split(separator: "@")
        func server(_ element: XMLElement, _ type: String) -> MailServer? {
            func field(_ name: String) -> String? {
                element.first(name)?.text.trimmed.replacing("%EMAILADDRESS%", with: address).replacing(
                    "%EMAILLOCALPART%", with: parts[0]
                ).replacing("%EMAILDOMAIN%", with: parts[1])
            }
            guard element.attributes["type"] == type, let host = field("hostname"), let port = field("port"),
                let suffix = ["SSL": "s", "STARTTLS": ""][field("socketType") ?? ""]
            else { return nil }
            let user = field("username").flatMap { $0 == address || $0.isEmpty ? nil : $0.percentEncoded + "@" } ?? ""
            return try? MailServer("\(type)\(suffix)://\(user)\(host):\(port)", isOutgoing: type == "smtp")
        }
        guard let root = try? XMLElement.parse(bytes),
            let incoming = ["imap", "pop3"].flatMap({ type in root.all("incomingServer").compactMap { server($0, type) }
            }).first,
            let outgoing = root.all("outgoingServer").compactMap({ server($0, "smtp") }).first
        else { return nil }
        self.init(incoming: incoming, outgoing: outgoing, source: source)
        let instruction = root.all("enable").first.flatMap { $0.first("instruction")?.text.trimmed }
        hint = instruction.map { $0.printable.shortened(to: 300) }
    }

    /// Microsoft takes no passwords. Google takes only its app passwords, which need no OAuth client.
    package func signIn(config: Config) -> MailSignIn {
        if incoming.isOf("office365.com", "outlook.com") { return .microsoft }
        let hasClient = config.given(Setting.googleClient) != nil
        return incoming.isOf("gmail.com") && hasClient ? .google : .password
    }

    private typealias Record = (priority: Int32, port: Int32, target: String)

    /// The most preferred first.
    private static func records(_ name: String, isService: Bool, _ server: HostAndPort?) -> [Record] {
        var found: [Record] = []
        withUnsafeMutablePointer(to: &found) {
            opp_dns_query(
                name, isService ? 1 : 0, server?.host, Int32(server?.port ?? 0),
                { context, priority, port, target in
                    context?.assumingMemoryBound(to: [Record].self).pointee.append(
                        (priority, port, target.map { String(cString: $0) } ?? ""))
                }, $0)
        }
        return found.filter { $0.target.count > 1 }.sorted(by: <)
    }
}
