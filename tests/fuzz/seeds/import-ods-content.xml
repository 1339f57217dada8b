<o:document-content xmlns:o="urn:oasis:names:tc:opendocument:xmlns:office:1.0" xmlns:t="urn:oasis:names:tc:opendocument:xmlns:table:1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:text:1.0">
<o:body><o:spreadsheet><t:table t:name="Finds">
<t:table-row><t:table-cell><p>d6</p></t:table-cell><t:table-cell><p>Find</p></t:table-cell><t:table-cell><p>Worth</p></t:table-cell></t:table-row>
<t:table-row><t:table-cell><p>1-4</p></t:table-cell><t:table-cell><p>Old<s c="2"/>rope</p></t:table-cell><t:table-cell o:value-type="float" o:value="1.5" t:number-rows-spanned="2"><p>1,50 gp</p></t:table-cell></t:table-row>
<t:table-row><t:table-cell o:value-type="float" o:value="5"><p>5</p></t:table-cell><t:table-cell o:value-type="date" o:date-value="2024-01-02"/><t:covered-table-cell/></t:table-row>
<t:table-row><t:table-cell o:value-type="float" o:value="6" t:number-columns-repeated="3"><p>6</p></t:table-cell></t:table-row>
<t:table-row t:number-rows-repeated="1048570"><t:table-cell t:number-columns-repeated="1024"/></t:table-row>
</t:table></o:spreadsheet></o:body>
</o:document-content>
