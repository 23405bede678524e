#pragma once

#include "core/base/control.h"

#include <QXmlStreamReader>
#include <string>
#include <vector>

namespace plml {

// The container of a workbook, by ECMA-376 part 2: XML parts in a zip archive, tied by relationships.

/// One XML member of the archive, read from start to end. A member that is absent reads as empty.
class XmlPart {
public:
    XmlPart(std::string_view archive, const std::string& name, const Control& control);

    /// Moves to the next start tag inside the element `within`, or anywhere if that is empty.
    bool next(QStringView within = {});
    bool is(QStringView name) const { return reader_.name() == name; }
    QString attribute(QStringView name) const;
    bool flag(QStringView name) const { return attribute(name) == u"1" || attribute(name) == u"true"; }

    struct Content {
        std::string text;  ///< Values and runs of text, without phonetic guides.
        bool has_formula = false;
    };
    /// What is inside the current element, whose name is `element`.
    Content content(QStringView element);

    /// A quick look, which may spare a whole pass.
    bool mentions(std::string_view word) const { return bytes_.find(word) != std::string::npos; }
    void rewind();

private:
    std::string bytes_;
    const Control& control_;
    QXmlStreamReader reader_;
    std::int64_t tokens_ = 0;
};

struct Relationship {
    QString id;
    QString type;  ///< The last word of its URI, which the strict and the transitional form share.
    std::string part;
};

/// Those of a part or, for an empty name, of the package.
std::vector<Relationship> relationships_of(std::string_view archive, const std::string& part,
                                           const Control& control);
/// The first part of this type, or else `usual`.
std::string related_part(const std::vector<Relationship>& relationships, QStringView type,
                         const std::string& usual);

}  // namespace plml
