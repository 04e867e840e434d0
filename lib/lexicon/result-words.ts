import { toWordSet } from '../support/text';

/** Words of which services commonly make the names of a result's fields, beside those that tool lists show. */
export const RESULT_FIELD_WORDS = toWordSet(`
  id uuid guid gid sid ts key slug handle ref sha hash etag digest checksum node self href uri url link permalink html
  api web raw git ssh clone avatar icon image thumbnail photo logo color colour emoji mime kind type object class
  created updated modified edited deleted archived closed opened merged pushed published completed finished started
  ended resolved cancelled canceled expires expired expiry due scheduled joined seen viewed synced submitted authored
  committed received sent delivered shipped paid refunded captured failed succeeded at on by since until last first
  next previous prev latest current original default primary secondary main base head parent child children root
  is has can was allow allowed enabled disabled active verified locked pinned starred hidden visible visibility private
  public internal external ext shared org general guest bot admin restricted ultra pending draft prerelease trashed
  ok success error message code status state reason result response data item entry element record row value content
  body text plain rich markdown blob snippet excerpt preview summary description detail info meta metadata property
  attribute field option setting config page paging pagination cursor offset limit per more total count num number size
  length incomplete truncated remaining index position rank score order sort level depth version revision edge
  name full display real given family middle nick login user username owner author creator assignee reporter reviewer
  committer requester sender recipient member participant attendee organizer follower following watcher subscriber
  association role permission scope team group organization organisation company workspace tenant account profile bio
  email phone mobile address street line city region country postal zip locale language lang timezone tz zone latitude
  longitude lat lng lon location birth gender title subject topic purpose label tag category priority severity stage
  amount price cost fee tax discount subtotal balance currency quantity unit rate percent percentage net gross billing
  shipping livemode mode method source target destination origin provider platform environment host domain path
  date time timestamp datetime duration start end day month year hour minute second ms millis utc interval period
  comment reaction reply thread attachment file folder directory filename extension byte width height format encoding
  addition deletion change diff patch commit branch tree fork star stargazer issue milestone license homepage site
  plan tier subscription trial seat quota usage invoice receipt statement descriptor brand issuer fingerprint funding
  job department division manager employee customer vendor merchant partner industry website fax prefix suffix alias
  confidence probability relevance weight estimate progress resolution outcome action activity event operation trigger
  workflow run attempt retry conclusion check rule policy capability feature flag badge theme style layout template
  app application client device browser os ip agent session identity identifier schema namespace resource entity
  relationship relation dependency ancestor descendant subtask sprint board column cell sheet block section annotation
  video audio media asset caption download upload view click like vote mention hashtag forward bookmark favorite
  available availability required optional editable writable readable mergeable mutable deprecated suspended blocked
  approved confirmed accepted declined assigned requested used known valid invalid empty online offline recurring auto
  to from cc bcc in of with as no not max min avg average sum custom extra additional normalized unread read open
`);
