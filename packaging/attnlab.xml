<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-attnlab-lecture">
    <comment>Attention Lab lecture</comment>
    <comment xml:lang="zh_CN">Attention Lab 讲稿</comment>
    <sub-class-of type="application/json"/>
    <icon name="attnlab"/>
    <glob pattern="*.attnlab"/>
  </mime-type>
</mime-info>
