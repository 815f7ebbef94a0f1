<?xml version="1.0" encoding="UTF-8"?>
<r xmlns:a="urn:x"><!-- 13927460001 --><u to="qzlin@fernway.org" a:n='1'><email>qzlin@fernway.org</email><note><![CDATA[a <b> ana@fernway.org]]>&#x41;&amp;</note><e/></u><?p q?></r>
