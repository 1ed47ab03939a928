#include "ui/export/decks/pptx_parts.h"

#include "ui/figures/theme.h"
#include "ui/scene/i18n.h"

#include <QRegularExpression>

namespace attnlab::pptx {
namespace {

const QString schemas = "http://schemas.openxmlformats.org/";
const QString declaration = R"(<?xml version="1.0" encoding="UTF-8" standalone="yes"?>)"
                            "\n";
const QString colourMap =
    R"(<p:clrMap bg1="lt1" tx1="dk1" bg2="lt2" tx2="dk2" accent1="accent1" accent2="accent2" accent3="accent3" )"
    R"(accent4="accent4" accent5="accent5" accent6="accent6" hlink="hlink" folHlink="folHlink"/>)";
const QString rectangle = R"(<a:prstGeom prst="rect"><a:avLst/></a:prstGeom>)";
constexpr QRect titlePlace(381'000, 114'300, 11'430'000, 514'350);

QString escaped(QString text) {
    static const QRegularExpression forbidden(R"([\x00-\x08\x0B-\x1F\x{FFFE}\x{FFFF}])");
    return text.remove(forbidden).toHtmlEscaped();
}

QString element(const QString& name, const QString& content) {
    return '<' + name + '>' + content + "</" + name + '>';
}

QString document(const QString& root, const QString& content, const QString& attributes = {}) {
    return declaration +
           QString(R"(<%2 xmlns:a="%1drawingml/2006/main" xmlns:r="%1officeDocument/2006/relationships" )"
                   R"(xmlns:p="%1presentationml/2006/main"%3>%4</%2>)")
               .arg(schemas, root, attributes, content);
}

QString geometry(const QRect& place) {
    return QString(R"(<a:xfrm><a:off x="%1" y="%2"/><a:ext cx="%3" cy="%4"/></a:xfrm>)")
               .arg(place.x())
               .arg(place.y())
               .arg(place.width())
               .arg(place.height()) +
           rectangle;
}

QString shapeTree(const QString& shapes, const QString& background = {}) {
    const QString group =
        R"(<p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>)";
    return element("p:cSld", background + element("p:spTree", group + shapes));
}

QString textBody(const QString& text, const QString& frame = "<a:bodyPr/>") {
    const QString run = R"(<a:r><a:rPr lang="%1"/><a:t>%2</a:t></a:r>)";
    const QString tag = language() == Language::Chinese ? "zh-CN" : "en-GB";
    QString paragraphs;
    for (const QString& line : text.split('\n'))
        paragraphs += element("a:p", line.isEmpty() ? QString() : run.arg(tag, escaped(line)));
    return element("p:txBody", frame + "<a:lstStyle/>" + paragraphs);
}

/// With no place of its own, it takes that of its layout or master.
QString placeholder(int id, const QString& type, const QString& body, const QRect& place = {}) {
    return QString(
               R"(<p:sp><p:nvSpPr><p:cNvPr id="%1" name="%2"/><p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr>)"
               R"(<p:nvPr><p:ph type="%2"%3/></p:nvPr></p:nvSpPr><p:spPr>%4</p:spPr>%5</p:sp>)")
        .arg(asText(id), type, type == "body" ? R"( idx="1")" : "", place.isNull() ? "" : geometry(place),
             body);
}

} // namespace

QString relations(const QList<Relation>& relations) {
    QString list;
    int id = 0;
    for (const auto& [type, target] : relations) {
        const QString family = type == "core-properties" ? "package/2006/relationships/metadata/"
                                                         : "officeDocument/2006/relationships/";
        list += QString(R"(<Relationship Id="rId%1" Type="%2" Target="%3"/>)")
                    .arg(asText(++id), schemas + family + type, target);
    }
    return declaration + QString(R"(<Relationships xmlns="%1package/2006/relationships">%2</Relationships>)")
                             .arg(schemas, list);
}

QString contentTypes(const QList<std::pair<QString, QString>>& parts) {
    QString list =
        R"(<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>)"
        R"(<Default Extension="xml" ContentType="application/xml"/>)"
        R"(<Default Extension="png" ContentType="image/png"/>)"
        R"(<Default Extension="svg" ContentType="image/svg+xml"/>)";
    for (const auto& [name, kind] : parts) {
        const QString family = kind == "core-properties" ? "package."
                               : kind == "theme"         ? "officedocument."
                                                         : "officedocument.presentationml.";
        list += QString(R"(<Override PartName="/%1" ContentType="application/vnd.openxmlformats-%2+xml"/>)")
                    .arg(name, family + kind);
    }
    return declaration +
           QString(R"(<Types xmlns="%1package/2006/content-types">%2</Types>)").arg(schemas, list);
}

QString properties(const QString& title) {
    return declaration +
           QString(
               R"(<cp:coreProperties xmlns:cp="%1package/2006/metadata/core-properties" )"
               R"(xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>%2</dc:title></cp:coreProperties>)")
               .arg(schemas, escaped(title));
}

QString theme(const Theme& colours) {
    const std::pair<const char*, QColor> roles[] = {
        {"a:dk1", colours.text},         {"a:lt1", colours.background}, {"a:dk2", colours.muted},
        {"a:lt2", colours.panel},        {"a:accent1", colours.weight}, {"a:accent2", colours.query},
        {"a:accent3", colours.key},      {"a:accent4", colours.value},  {"a:accent5", colours.negative},
        {"a:accent6", colours.positive}, {"a:hlink", colours.negative}, {"a:folHlink", colours.value}};
    QString scheme;
    for (const auto& [role, colour] : roles)
        scheme += element(role, QString(R"(<a:srgbClr val="%1"/>)").arg(colour.name().mid(1).toUpper()));
    const QString font =
        R"(<a:latin typeface="Arial"/><a:ea typeface="Microsoft YaHei"/><a:cs typeface=""/>)";
    const QString fill = R"(<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>)";
    // The schema wants three of each style.
    const QString styles =
        element("a:fillStyleLst", fill.repeated(3)) +
        element("a:lnStyleLst", element("a:ln", fill).repeated(3)) +
        element("a:effectStyleLst", element("a:effectStyle", "<a:effectLst/>").repeated(3)) +
        element("a:bgFillStyleLst", fill.repeated(3));
    const QString name = R"( name="Attention Lab")";
    return document("a:theme",
                    QString("<a:themeElements><a:clrScheme%1>%2</a:clrScheme><a:fontScheme%1>"
                            "<a:majorFont>%3</a:majorFont><a:minorFont>%3</a:minorFont></a:fontScheme>"
                            "<a:fmtScheme%1>%4</a:fmtScheme></a:themeElements>")
                        .arg(name, scheme, font, styles),
                    name);
}

QString presentation(int slides) {
    QString list;
    for (int i = 0; i < slides; ++i)
        list += QString(R"(<p:sldId id="%1" r:id="rId%2"/>)").arg(256 + i).arg(4 + i);
    return document(
        "p:presentation",
        QString(
            R"(<p:sldMasterIdLst><p:sldMasterId id="2147483648" r:id="rId1"/></p:sldMasterIdLst>)"
            R"(<p:notesMasterIdLst><p:notesMasterId r:id="rId2"/></p:notesMasterIdLst>)"
            R"(<p:sldIdLst>%1</p:sldIdLst><p:sldSz cx="%2" cy="%3"/><p:notesSz cx="6858000" cy="9144000"/>)")
            .arg(list, asText(slideExtent.width()), asText(slideExtent.height())));
}

QString slideMaster() {
    const QString frame =
        R"(<a:bodyPr lIns="0" tIns="0" rIns="0" bIns="0" anchor="ctr"><a:normAutofit/></a:bodyPr>)";
    return document(
        "p:sldMaster",
        shapeTree(placeholder(2, "title", textBody({}, frame), titlePlace),
                  R"(<p:bg><p:bgRef idx="1001"><a:schemeClr val="bg1"/></p:bgRef></p:bg>)") +
            colourMap +
            R"(<p:sldLayoutIdLst><p:sldLayoutId id="2147483649" r:id="rId1"/></p:sldLayoutIdLst>)"
            R"(<p:txStyles><p:titleStyle><a:lvl1pPr algn="l"><a:defRPr sz="2400" b="1">)"
            R"(<a:solidFill><a:schemeClr val="tx1"/></a:solidFill><a:latin typeface="+mj-lt"/><a:ea typeface="+mj-ea"/>)"
            R"(</a:defRPr></a:lvl1pPr></p:titleStyle><p:bodyStyle/><p:otherStyle/></p:txStyles>)");
}

QString slideLayout() {
    return document("p:sldLayout", shapeTree(placeholder(2, "title", textBody({}))), R"( type="titleOnly")");
}

QString notesMaster() {
    return document(
        "p:notesMaster",
        shapeTree(placeholder(2, "sldImg", {}, {685'800, 685'800, 5'486'400, 3'086'100}) +
                  placeholder(3, "body", textBody({}), {685'800, 4'114'800, 5'486'400, 4'343'400})) +
            colourMap);
}

QString slide(const QString& title, const QString& description, const QRect& picture) {
    const QString figure =
        QString(
            R"(<p:pic><p:nvPicPr><p:cNvPr id="3" name="figure" descr="%1"/>)"
            R"(<p:cNvPicPr><a:picLocks noChangeAspect="1"/></p:cNvPicPr><p:nvPr/></p:nvPicPr><p:blipFill>)"
            R"(<a:blip r:embed="rId1"><a:extLst><a:ext uri="{96DAC541-7B7A-43D3-8B79-37D633B846F1}">)"
            R"(<asvg:svgBlip xmlns:asvg="http://schemas.microsoft.com/office/drawing/2016/SVG/main" r:embed="rId2"/>)"
            R"(</a:ext></a:extLst></a:blip><a:stretch><a:fillRect/></a:stretch></p:blipFill>)"
            R"(<p:spPr>%2</p:spPr></p:pic>)")
            .arg(escaped(description), geometry(picture));
    return document("p:sld", shapeTree(placeholder(2, "title", textBody(title)) + figure));
}

QString notes(const QString& text) {
    return document("p:notes",
                    shapeTree(placeholder(2, "sldImg", {}) + placeholder(3, "body", textBody(text))));
}

} // namespace attnlab::pptx
