#include "ui/export/decks/pptx_parts.h"

#include "ui/figures/theme.h"
#include "ui/words/i18n.h"

#include <QFile>
#include <QRegularExpression>
#include <QXmlStreamWriter>

// A static library's resources are linked only if they are named, and outside any namespace.
static void linkPptxResources() {
    Q_INIT_RESOURCE(pptx);
}

namespace attnlab::pptx {
namespace {

const QString schemas = "http://schemas.openxmlformats.org/";

using Attributes = std::vector<std::pair<const char*, QString>>;

struct Node {
    const char* name;
    Attributes attributes;
    std::vector<Node> children;
    QString text;
};
using Nodes = std::vector<Node>;

Node tag(const char* name, Attributes attributes = {}, Nodes children = {}) {
    return {name, std::move(attributes), std::move(children)};
}

Node around(const char* name, Nodes children) {
    return tag(name, {}, std::move(children));
}

Node words(const char* name, const QString& text) {
    return {.name = name, .text = text};
}

QString allowedInXml(QString text) {
    static const QRegularExpression forbidden(R"([\x00-\x08\x0B-\x1F\x{FFFE}\x{FFFF}])");
    return text.remove(forbidden);
}

void write(QXmlStreamWriter& xml, const Node& node) {
    xml.writeStartElement(node.name);
    for (const auto& [name, value] : node.attributes)
        xml.writeAttribute(name, allowedInXml(value));
    if (!node.text.isEmpty())
        xml.writeCharacters(allowedInXml(node.text));
    for (const Node& child : node.children)
        write(xml, child);
    xml.writeEndElement();
}

QByteArray document(const Node& root) {
    QByteArray bytes;
    QXmlStreamWriter xml(&bytes);
    xml.writeStartDocument("1.0", true);
    write(xml, root);
    xml.writeEndDocument();
    return bytes;
}

QByteArray presentationPart(const char* root, Nodes content, Attributes attributes = {}) {
    attributes.insert(attributes.begin(), {{"xmlns:a", schemas + "drawingml/2006/main"},
                                           {"xmlns:r", schemas + "officeDocument/2006/relationships"},
                                           {"xmlns:p", schemas + "presentationml/2006/main"}});
    return document(tag(root, std::move(attributes), std::move(content)));
}

Node geometry(const QRect& place) {
    const Node offset = tag("a:off", {{"x", asText(place.x())}, {"y", asText(place.y())}});
    const Node extent = tag("a:ext", {{"cx", asText(place.width())}, {"cy", asText(place.height())}});
    return around("p:spPr", {around("a:xfrm", {offset, extent}),
                             tag("a:prstGeom", {{"prst", "rect"}}, {tag("a:avLst")})});
}

Node shapeTree(Nodes shapes) {
    const Node name = tag("p:cNvPr", {{"id", "1"}, {"name", ""}});
    shapes.insert(shapes.begin(),
                  {around("p:nvGrpSpPr", {name, tag("p:cNvGrpSpPr"), tag("p:nvPr")}), tag("p:grpSpPr")});
    return around("p:cSld", {around("p:spTree", std::move(shapes))});
}

Node textBody(const QString& text, Attributes style = {}) {
    style.emplace_back("lang", language() == Language::Chinese ? "zh-CN" : "en-GB");
    Nodes body{tag("a:bodyPr"), tag("a:lstStyle")};
    for (const QString& line : text.split('\n'))
        body.push_back(line.isEmpty()
                           ? tag("a:p")
                           : around("a:p", {around("a:r", {tag("a:rPr", style), words("a:t", line)})}));
    return around("p:txBody", std::move(body));
}

/// With an empty p:spPr in `content`, it takes the place that its layout or master gives it.
Node placeholder(int id, const QString& type, Nodes content) {
    Node role = tag("p:ph", {{"type", type}});
    if (type == "body" || type == "subTitle" || type == "sldNum")
        role.attributes.emplace_back("idx", type == "sldNum" ? "2" : "1");
    content.insert(content.begin(),
                   around("p:nvSpPr", {tag("p:cNvPr", {{"id", asText(id)}, {"name", type}}),
                                       around("p:cNvSpPr", {tag("a:spLocks", {{"noGrp", "1"}})}),
                                       around("p:nvPr", {role})}));
    return around("p:sp", std::move(content));
}

Node textShape(int id, const TextBox& box) {
    if (!box.changed)
        return placeholder(id, box.type, {tag("p:spPr"), textBody(box.text)});
    return placeholder(id, box.type,
                       {geometry(box.place), textBody(box.text, {{"sz", asText(100 * box.points)}})});
}

/// A field, so that it follows when slides are added or moved.
Node numberShape(int number) {
    const Node field = tag("a:fld", {{"id", "{7B1C9A52-3E64-4D0F-9A18-52C6E0D4B731}"}, {"type", "slidenum"}},
                           {words("a:t", asText(number))});
    return placeholder(
        5, "sldNum",
        {tag("p:spPr"), around("p:txBody", {tag("a:bodyPr"), tag("a:lstStyle"), around("a:p", {field})})});
}

Node pictureShape(const QString& description, const QRect& place) {
    const Node svg =
        tag("asvg:svgBlip", {{"xmlns:asvg", "http://schemas.microsoft.com/office/drawing/2016/SVG/main"},
                             {"r:embed", "rId2"}});
    const Node extension = tag("a:ext", {{"uri", "{96DAC541-7B7A-43D3-8B79-37D633B846F1}"}}, {svg});
    const Node names = around(
        "p:nvPicPr", {tag("p:cNvPr", {{"id", "3"}, {"name", "figure"}, {"descr", description}}),
                      around("p:cNvPicPr", {tag("a:picLocks", {{"noChangeAspect", "1"}})}), tag("p:nvPr")});
    const Node fill =
        around("p:blipFill", {tag("a:blip", {{"r:embed", "rId1"}}, {around("a:extLst", {extension})}),
                              around("a:stretch", {tag("a:fillRect")})});
    return around("p:pic", {names, fill, geometry(place)});
}

void writeColourScheme(QXmlStreamWriter& xml, const Theme& colours) {
    const std::pair<const char*, QColor> roles[] = {
        {"a:dk1", colours.text},         {"a:lt1", colours.background}, {"a:dk2", colours.muted},
        {"a:lt2", colours.panel},        {"a:accent1", colours.weight}, {"a:accent2", colours.query},
        {"a:accent3", colours.key},      {"a:accent4", colours.value},  {"a:accent5", colours.negative},
        {"a:accent6", colours.positive}, {"a:hlink", colours.negative}, {"a:folHlink", colours.value}};
    for (const auto& [role, colour] : roles)
        write(xml, around(role, {tag("a:srgbClr", {{"val", colour.name().mid(1).toUpper()}})}));
}

} // namespace

QByteArray fixedPart(const QString& name) {
    linkPptxResources();
    QFile file(":/pptx/" + name + ".xml");
    file.open(QIODevice::ReadOnly);
    return file.readAll();
}

QByteArray relations(const QList<Relation>& relations) {
    Nodes list;
    for (const auto& [type, target] : relations) {
        const QString family = type == "core-properties" ? "package/2006/relationships/metadata/"
                                                         : "officeDocument/2006/relationships/";
        list.push_back(tag("Relationship", {{"Id", "rId" + asText(list.size() + 1)},
                                            {"Type", schemas + family + type},
                                            {"Target", target}}));
    }
    return document(tag("Relationships", {{"xmlns", schemas + "package/2006/relationships"}}, list));
}

QByteArray contentTypes(const QList<std::pair<QString, QString>>& parts) {
    const QString vendor = "application/vnd.openxmlformats-";
    Nodes list;
    for (const auto& [ending, type] : Attributes{{"rels", vendor + "package.relationships+xml"},
                                                 {"xml", "application/xml"},
                                                 {"png", "image/png"},
                                                 {"svg", "image/svg+xml"}})
        list.push_back(tag("Default", {{"Extension", ending}, {"ContentType", type}}));
    for (const auto& [name, kind] : parts) {
        const QString family = kind == "core-properties" ? "package."
                               : kind == "theme"         ? "officedocument."
                                                         : "officedocument.presentationml.";
        list.push_back(
            tag("Override", {{"PartName", '/' + name}, {"ContentType", vendor + family + kind + "+xml"}}));
    }
    return document(tag("Types", {{"xmlns", schemas + "package/2006/content-types"}}, list));
}

QByteArray properties(const QString& title) {
    return document(tag("cp:coreProperties",
                        {{"xmlns:cp", schemas + "package/2006/metadata/core-properties"},
                         {"xmlns:dc", "http://purl.org/dc/elements/1.1/"}},
                        {words("dc:title", title)}));
}

QByteArray theme(const Theme& colours) {
    QXmlStreamReader fixed(fixedPart("theme"));
    fixed.setNamespaceProcessing(false);
    QByteArray bytes;
    QXmlStreamWriter xml(&bytes);
    xml.writeStartDocument("1.0", true);
    while (!fixed.atEnd()) {
        if (fixed.readNext() == QXmlStreamReader::EndElement)
            xml.writeEndElement();
        if (!fixed.isStartElement())
            continue;
        xml.writeStartElement(fixed.qualifiedName().toString());
        for (const QXmlStreamAttribute& attribute : fixed.attributes())
            xml.writeAttribute(attribute.qualifiedName().toString(), attribute.value().toString());
        if (fixed.qualifiedName() == u"a:clrScheme")
            writeColourScheme(xml, colours);
    }
    xml.writeEndDocument();
    return bytes;
}

QByteArray presentation(int slides, int firstNumber) {
    Nodes list;
    for (int i = 0; i < slides; ++i)
        list.push_back(tag("p:sldId", {{"id", asText(256 + i)}, {"r:id", "rId" + asText(3 + i)}}));
    return presentationPart(
        "p:presentation",
        {around("p:sldMasterIdLst", {tag("p:sldMasterId", {{"id", "2147483648"}, {"r:id", "rId1"}})}),
         around("p:notesMasterIdLst", {tag("p:notesMasterId", {{"r:id", "rId2"}})}),
         around("p:sldIdLst", list),
         tag("p:sldSz", {{"cx", asText(slideExtent.width())}, {"cy", asText(slideExtent.height())}}),
         tag("p:notesSz", {{"cx", "6858000"}, {"cy", "9144000"}})},
        {{"firstSlideNum", asText(firstNumber)}});
}

QByteArray slide(const SlideContent& content) {
    Nodes shapes; // In the order that a screen reader reads them.
    if (content.title)
        shapes.push_back(textShape(2, *content.title));
    if (!content.picture.isNull())
        shapes.push_back(pictureShape(content.description, content.picture));
    if (content.body)
        shapes.push_back(textShape(4, *content.body));
    if (content.number)
        shapes.push_back(numberShape(*content.number));
    return presentationPart("p:sld", {shapeTree(shapes)});
}

QByteArray notes(const QString& text) {
    return presentationPart("p:notes",
                            {shapeTree({placeholder(2, "sldImg", {tag("p:spPr")}),
                                        placeholder(3, "body", {tag("p:spPr"), textBody(text)})})});
}

} // namespace attnlab::pptx
