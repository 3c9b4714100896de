import Bus
import Text

extension Engine {
    /// An alert in English, as JSON always is, with its text in the user's language beside that.
    func translated(_ make: () -> Alert) -> Alert {
        var alert = Catalogue.current == nil ? make() : Catalogue.$current.withValue(nil, operation: make)
        guard let catalogue = settings.language.flatMap(catalogues) else { return alert }
        let local = Catalogue.$current.withValue(catalogue, operation: make)
        alert.local = Alert.Wording(title: local.title, body: local.body)
        return alert
    }
}
