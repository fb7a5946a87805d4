package io.tieredcache.cdc.it;

/** Messages in the shapes that Canal and Debezium write. Single quotes stand for double ones. */
final class Samples {
    private Samples() {}

    static String json(String text) {
        return text.replace('\'', '"');
    }

    static String canal(String type, String table, String data, String old) {
        return json("""
                {'data':%s,'database':'shop','es':1798000000000,'id':7,'isDdl':false,
                 'mysqlType':{'id':'bigint(20)','name':'varchar(40)','price':'int(11)','product':'binary(16)'},
                 'old':%s,'pkNames':['id'],'sql':'','sqlType':{'id':-5,'name':12,'price':4},
                 'table':'%s','ts':1798000000123,'type':'%s'}""".formatted(data, old, table, type));
    }

    static String canalStatement(String type, boolean ddl, String table, String sql) {
        return json("""
                {'data':null,'database':'shop','es':1798000000000,'id':8,'isDdl':%s,'mysqlType':null,'old':null,
                 'pkNames':null,'sql':'%s','sqlType':null,'table':'%s','ts':1798000000123,'type':'%s'}""".formatted(ddl, sql, table, type));
    }

    static String debezium(String op, String table, String before, String after) {
        return json("""
                {'before':%s,'after':%s,
                 'source':{'version':'3.3.0.Final','connector':'mysql','name':'db1','ts_ms':1798000000000,'snapshot':'false',
                   'db':'shop','sequence':null,'table':'%s','server_id':1,'gtid':null,'file':'binlog.000003','pos':154,'row':0},
                 'transaction':null,'op':'%s','ts_ms':1798000000123}""".formatted(before, after, table, op));
    }

    static String withSchema(String payload, String columns) {
        return json("""
                {'schema':{'type':'struct','optional':false,'name':'db1.shop.product.Envelope','fields':[
                   {'type':'struct','fields':[%1$s],'optional':true,'name':'db1.shop.product.Value','field':'before'},
                   {'type':'struct','fields':[%1$s],'optional':true,'name':'db1.shop.product.Value','field':'after'},
                   {'type':'string','optional':false,'field':'op'}]},
                 'payload':""".formatted(columns)) + payload + "}";
    }

    static String withSchema(String payload) {
        return withSchema(
                payload,
                "{'type':'int64','optional':false,'field':'id'},{'type':'string','optional':true,'field':'name'}");
    }
}
