import Bus
import Daemon
import Fetching
import HTML
import HTTP
import Notation
import Sensing
import Text

let usage = Usage(
    "sensor-shop", operands: "[URL]", summary: "Publishes whether a product is in stock, and its price, as shop/NAME",
    flags: Plugin.flags + [.init("--name NAME", "the name for URL (default: product)")],
    details:
        "Without URL, each setting shop.NAME is a product's page. A page is read every 8 h, if robots.txt allows it.",
    examples: ["sensor-shop --once --name boots https://shop.example/boots"])

func read(_ url: String, timeout: Span) throws -> JSONObject {
    // Whatever a shop answers, it is not asked again soon.
    let respite = Span.hours(6)
    let rules = try HTTPClient.fetch(Request(url.dropLast(url.urlPath.count) + "/robots.txt", timeout: timeout))
    guard rules.status < 500, rules.status != 429 else {
        throw RetryableError(
            "\(url.urlHost) answered HTTP \(rules.status) for robots.txt", wait: max(respite, rules.wait)
        )
    }
    guard !rules.isSuccess || Robots(rules.text).allows(String(url.urlPath.prefix { $0 != "#" }))
    else {
        throw RetryableError("robots.txt at \(url.urlHost) does not allow this page", wait: .days(1))
    }
    let response = try Request(url, timeout: timeout, limit: 16 << 20).success(respite: respite)
    let page = String(savedAs: response.body, declared: response.charset ?? HTML.charset(declaredIn: response.body))
    let linked = LinkedData(page: page)
    let address = PageAddress(url, alsoKnownAs: [response.url, linked.tags["canonical"], linked.tags["og:url"]])
    do { return try Product(in: linked, at: address).data } catch { throw RetryableError("\(error)", wait: respite) }
}

Program.run(usage) { arguments in
    let given = try arguments.operand(0).map { url in
        _ = try arguments.checking { try Literal.url(url) }
        return [(name: arguments["--name"] ?? "product", value: url)]
    }
    let plugin = Plugin("shop", hint: "not set up: run \"opp config set shop.NAME URL\"") { context in
        try (given ?? context.config.values(under: "shop.") { $0 }).map { name, url in
            Source("shop/\(name)", of: url, every: .hours(8), lasting: .hours(36)) { [timeout = context.timeout] _ in
                try read(url, timeout: timeout)
            }
        }
    }
    try plugin.run(arguments)
}
