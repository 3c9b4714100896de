import Bus

/// What a field of a plugin's reading holds.
package enum FieldType: String, Keyword {
    case number, text, bool
    /// A time in RFC 3339, which an Opp can use as a moment.
    case time
    /// A number, a text, true or false.
    case any
}
