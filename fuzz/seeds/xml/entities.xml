<!DOCTYPE r [<!ENTITY e "qzlin@fernway.org"><!ATTLIST r a CDATA "b">]>
<r><field name="phone">13927460001</field>&e;<p>x<b>qzlin@fernway.org</b>y</p></r>
