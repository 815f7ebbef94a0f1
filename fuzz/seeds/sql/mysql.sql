/*!40101 SET NAMES utf8mb4 */;
CREATE TABLE `t` (`id` int(11) PRIMARY KEY, `email` varchar(64) COMMENT '邮箱', `b` blob, `k` enum('a','b'));
INSERT INTO `t` VALUES (1, 'qzlin@fernway.org', 0x00ff, 'a'),(2, 'it\'s', _binary 'x', NULL);
DELIMITER ;;
CREATE TRIGGER g BEFORE INSERT ON t FOR EACH ROW BEGIN SET NEW.email = lower(1, 'qzlin@fernway.org'); END ;;
DELIMITER ;
REPLACE INTO t SET id = 3, email = "x";
