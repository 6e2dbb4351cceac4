// Every constraint and index is on a label of our own, so other data is never bound by one.
CREATE CONSTRAINT sitewalk_page IF NOT EXISTS FOR (n:Sitewalk) REQUIRE n.url IS UNIQUE;
CREATE CONSTRAINT sitewalk_site IF NOT EXISTS FOR (n:Sitewalk) REQUIRE n.home IS UNIQUE;
CREATE CONSTRAINT sitewalk_fetch IF NOT EXISTS FOR (n:SitewalkFetch) REQUIRE n.url IS UNIQUE;
CREATE CONSTRAINT sitewalk_record IF NOT EXISTS FOR (n:SitewalkRecord) REQUIRE n.home IS UNIQUE;
CREATE CONSTRAINT sitewalk_seed IF NOT EXISTS FOR (n:SitewalkSeed) REQUIRE n.url IS UNIQUE;
CREATE CONSTRAINT sitewalk_rules IF NOT EXISTS FOR (n:SitewalkRules) REQUIRE n.home IS UNIQUE;
CREATE CONSTRAINT sitewalk_store IF NOT EXISTS FOR (n:SitewalkStore) REQUIRE n.format IS UNIQUE;
CREATE CONSTRAINT sitewalk_section IF NOT EXISTS FOR (n:SitewalkSection) REQUIRE n.id IS UNIQUE;
CREATE INDEX sitewalk_section_site IF NOT EXISTS FOR (n:SitewalkSection) ON (n.site);
CREATE INDEX sitewalk_met_url IF NOT EXISTS FOR (n:SitewalkMet) ON (n.url);
CREATE INDEX sitewalk_met_home IF NOT EXISTS FOR (n:SitewalkMet) ON (n.home);
