#include "core/tables/formats/xlsx_package.h"

#include "core/base/text.h"
#include "core/tables/formats/archives.h"

#include <QDir>
#include <QRegularExpression>
#include <QUrl>
#include <algorithm>

namespace plml {

namespace {

/// _xHHHH_ stands for a character that XML cannot hold.
QString unescaped(const QString& text) {
    if (!text.contains(u"_x")) return text;
    static const QRegularExpression escape("_x([0-9A-Fa-f]{4})_");
    QString plain;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : escape.globalMatch(text)) {
        plain +=
            text.mid(done, match.capturedStart() - done) + QChar(match.captured(1).toUShort(nullptr, 16));
        done = match.capturedEnd();
    }
    return plain + text.mid(done);
}

}  // namespace

XmlPart::XmlPart(std::string_view archive, const std::string& name, const Control& control)
    : bytes_(read_zip_member(archive, name, control).value_or("<none/>")), control_(control) {
    rewind();
}

void XmlPart::rewind() {
    reader_.clear();
    reader_.addData(QByteArray::fromRawData(bytes_.data(), std::ssize(bytes_)));
}

bool XmlPart::next(QStringView within) {
    while (!reader_.atEnd()) {
        if (++tokens_ % 4096 == 0) {
            control_.check();
            control_.report("Reading", static_cast<double>(reader_.characterOffset()) /
                                           static_cast<double>(bytes_.size()));
        }
        const auto token = reader_.readNext();
        if (token == QXmlStreamReader::StartElement) return true;
        if (token == QXmlStreamReader::EndElement && reader_.name() == within) return false;
        // No workbook declares entities, and they can expand without bound.
        if (token == QXmlStreamReader::DTD) reader_.raiseError();
    }
    if (reader_.hasError()) throw InputError("The workbook is damaged: its XML cannot be read.");
    return false;
}

QString XmlPart::attribute(QStringView name) const {
    for (const QXmlStreamAttribute& attribute : reader_.attributes()) {
        if (attribute.name() == name) return attribute.value().toString();
    }
    return {};
}

XmlPart::Content XmlPart::content(QStringView element) {
    Content content;
    QString text;
    while (next(element)) {
        content.has_formula = content.has_formula || is(u"f");
        if (is(u"rPh")) reader_.skipCurrentElement();
        if (is(u"t") || is(u"v")) text += reader_.readElementText(QXmlStreamReader::SkipChildElements);
    }
    content.text = trimmed(unescaped(text).toStdString());
    return content;
}

std::vector<Relationship> relationships_of(std::string_view archive, const std::string& part,
                                           const Control& control) {
    const std::string folder = part.substr(0, part.rfind('/') + 1);
    std::vector<Relationship> found;
    for (XmlPart list(archive, folder + "_rels/" + part.substr(folder.size()) + ".rels", control);
         list.next();) {
        if (!list.is(u"Relationship")) continue;
        const QString target = QUrl::fromPercentEncoding(list.attribute(u"Target").toUtf8());
        const QString path = target.startsWith('/') ? target.mid(1) : QString::fromStdString(folder) + target;
        found.push_back({list.attribute(u"Id"), list.attribute(u"Type").section('/', -1),
                         QDir::cleanPath(path).toStdString()});
    }
    return found;
}

std::string related_part(const std::vector<Relationship>& relationships, QStringView type,
                         const std::string& usual) {
    const auto found =
        std::ranges::find_if(relationships, [&](const Relationship& each) { return each.type == type; });
    return found == relationships.end() ? usual : found->part;
}

}  // namespace plml
