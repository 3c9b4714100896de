import Bus
import HTML
import Settings
import Text

/// What a page's schema.org Offers come to.
struct Product {
    private struct Offer {
        var price: Double?
        var currency: String?
        var isInStock: Bool?
        var isOnSale = false
        /// Whether the page's address picks this one. Nil if it does not say.
        var isPicked: Bool?
    }

    let data: JSONObject

    /// Of several offers, it is the one that the address picks, or else the cheapest that is in stock.
    init(in page: LinkedData, at address: PageAddress) throws {
        let (product, all) = try Self.ownProduct(in: page, at: address)
        let picked = all.filter { $0.isPicked == true }
        guard !picked.isEmpty || !all.allSatisfy({ $0.isPicked == false }) else {
            throw Fault("the page has no offer for the variant in its address")
        }
        let offers = picked.isEmpty ? all : picked
        let available = offers.filter { $0.isInStock == true }
        let best = (available.isEmpty ? offers : available).min { ($0.price ?? .infinity) < ($1.price ?? .infinity) }
        let isKnown = !available.isEmpty || offers.allSatisfy { $0.isInStock == false }
        let isInStock = isKnown ? !available.isEmpty : nil
        let name = Self.name(of: product)?.shortened(to: 120)
        let price = best?.price.map { "\($0.shortText) \(best?.currency ?? "")".trimmed }
        let facts = inUserLanguage {
            [
                name, price, isInStock.map { $0 ? tr("in stock") : tr("not in stock") },
                best?.isOnSale == true ? tr("on sale") : nil,
            ]
        }
        data = JSONObject([
            "in_stock": isInStock, "price": best?.price, "currency": best?.currency,
            "on_sale": best?.price == nil ? nil : best?.isOnSale,
            "name": name, "summary": facts.compactMap { $0 }.joined(separator: ", "),
        ])
    }

    /// A page may describe related products too. Its own has the page's address, or else the page's title, or else no address.
    private static func ownProduct(in page: LinkedData, at address: PageAddress) throws -> (JSONObject, [Offer]) {
        let kinds = ["product", "productgroup", "individualproduct", "productmodel", "book", "offer", "aggregateoffer"]
        func withOffers(_ things: [JSONObject]) -> [(product: JSONObject, offers: [Offer])] {
            things.map { ($0, offers(of: $0, in: page, at: address, depth: 4)) }.filter { !$0.1.isEmpty }
        }
        func isPage(_ product: JSONObject) -> Bool? {
            let answers = ([product] + page.objects(product["offers"]).prefix(200)).compactMap(address.isPage)
            return answers.isEmpty ? nil : answers.contains(true)
        }
        let title = (page.title + (page.tags["og:title"] ?? "")).folded
        let found = withOffers(
            Array(page.subjects.filter { words($0["@type"]).contains(where: kinds.contains) }.prefix(200)))
        let own = found.filter { isPage($0.product) == true }
        if let first = own.first {
            // Some shops give each variant as a product of its own.
            return own.first { $0.offers.contains { $0.isPicked == true } } ?? first
        }
        let titled = found.filter { name(of: $0.product).map { !$0.isEmpty && title.contains($0.folded) } ?? false }
        let best = titled.max { (name(of: $0.product)?.count ?? 0) < (name(of: $1.product)?.count ?? 0) }
        let fallbacks = found.filter { isPage($0.product) == nil } + withOffers([page.openGraphProduct])
        if let product = best ?? fallbacks.first ?? (found.count == 1 ? found.first : nil) { return product }
        throw Fault(
            found.isEmpty
                ? "the page has no price or stock in JSON-LD, microdata or Open Graph"
                : "the page lists several products; give the address of one")
    }

    /// Shops write HTML's entities in JSON too.
    private static func name(of product: JSONObject) -> String? {
        guard let name = try? product.optional("name", as: String.self) else { return nil }
        guard name.contains("&") else { return name.trimmed }
        let source = name.shortened(to: 1000).replacing("&amp;", with: "&").replacing("<", with: "&lt;")
        return HTML.pieces(of: source).compactMap { if case .text(let text) = $0 { text } else { nil } }.joined()
            .trimmed
    }

    private static func offers(of thing: JSONObject, in page: LinkedData, at address: PageAddress, depth: Int)
        -> [Offer]
    {
        let parts = depth == 0 ? [] : ["offers", "hasVariant"].flatMap { page.objects(thing[$0]) }.prefix(200)
        var own = offer(thing, in: page)
        own.isPicked = address.picks(thing)
        let inner = parts.flatMap { offers(of: $0, in: page, at: address, depth: depth - 1) }.map {
            Offer(
                price: $0.price, currency: $0.currency ?? own.currency, isInStock: $0.isInStock ?? own.isInStock,
                isOnSale: $0.isOnSale, isPicked: $0.isPicked ?? own.isPicked)
        }
        guard inner.isEmpty else { return inner }
        return own.price != nil || own.isInStock != nil ? [own] : []
    }

    private static func offer(_ thing: JSONObject, in page: LinkedData) -> Offer {
        let specifications = page.objects(thing["priceSpecification"]).flatMap { $0["0"].map(page.objects) ?? [$0] }
        func isFormer(_ one: JSONObject) -> Bool {
            words(one["priceType"]).contains(where: ["listprice", "strikethroughprice", "msrp", "srp"].contains)
        }
        let present = specifications.first { !isFormer($0) }
        var offer = Offer(price: amount(thing["price"]) ?? amount(thing["lowPrice"]) ?? amount(present?["price"]))
        offer.currency = (try? (thing["priceCurrency"] ?? present?["priceCurrency"]).map(String.init(json:)))?.trimmed
            .uppercased().shortened(to: 8)
        offer.isOnSale = specifications.contains {
            isFormer($0)
                ? (amount($0["price"]) ?? 0) > (offer.price ?? .infinity) : words($0["priceType"]).contains("saleprice")
        }
        let stock = words(thing["availability"]).first ?? ""
        if ["instock", "limitedavailability", "onlineonly", "instoreonly"].contains(stock) { offer.isInStock = true }
        if ["outofstock", "oos", "soldout", "discontinued", "preorder", "presale", "backorder", "reserved"].contains(
            stock)
        {
            offer.isInStock = false
        }
        return offer
    }

    /// `https://schema.org/InStock`, `schema:InStock` and `In stock` are all "instock".
    private static func words(_ value: JSON?) -> [String] {
        switch value {
        case .string(let text): [String(text.lowercased().split { "/:".contains($0) }.last?.filter(\.isLetter) ?? "")]
        case .array(let elements): elements.flatMap(words)
        case .object(let object): words(object["@id"])
        default: []
        }
    }

    /// `1299`, `"$1,299.00"`, `"1.299,00 kr"`. A price of zero is a shop's way of giving none.
    private static func amount(_ value: JSON?) -> Double? {
        if case .number(let number) = value { return number > 0 ? number : nil }
        guard case .string(let text) = value else { return nil }
        let runs = text.filter { !$0.isWhitespace && $0 != "'" }.split {
            !($0.isASCII && $0.isNumber) && !".,".contains($0)
        }
        let numbers = runs.filter { $0.contains(where: \.isNumber) }
        guard numbers.count == 1 else { return nil }
        var groups = numbers[0].split { !$0.isNumber }
        let marks = numbers[0].drop { !$0.isNumber }.filter { !$0.isNumber }.prefix(groups.count - 1)
        // A lone point is a decimal one, as schema.org says. A lone comma is too, unless three digits follow.
        let hasFraction = marks.count == 1 ? marks == "." || groups[1].count != 3 : marks.first != marks.last
        let fraction = hasFraction ? groups.removeLast() : "0"
        return Double("\(groups.joined()).\(fraction)").flatMap { $0 > 0 && $0.isFinite ? $0 : nil }
    }
}
